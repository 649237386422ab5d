:- encoding(utf8).
:- module(inferred_routes, [source_cell/3, routes/2, reached/4]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module(program).

/** <module> Which cells pass their values on, unchanged, to which others */

:- meta_predicate reached(+, +, 1, -).

%   A value that goes further than this is not followed.
most_cells(200).

%!  source_cell(+Store, +Source, -Cell) is nondet.
%   The source gives the values of this cell as they are.
source_cell(_, cell(Cell), Cell).
source_cell(Store, either(Sources), Cell) :- member(Source, Sources), source_cell(Store, Source, Cell).
source_cell(Store, slice(Of), Cell) :- source_cell(Store, Of, Cell).
source_cell(Store, key(Of), key(Belief)) :- values(Store, Of, Beliefs), member(Belief, Beliefs).
source_cell(Store, items(Of), entry(List, numbered)) :-
    values(Store, Of, Lists),
    member(List, Lists),
    value_kind(List, list).
source_cell(Store, part(Holder, Key), entry(Object, Slot)) :-
    values(Store, Holder, Objects),
    values(Store, Key, Keys),
    key_slots(Keys, Wanted),
    member(Object, Objects),
    (   value_kind(Object, list)
    ->  Slot = numbered
    ;   memberchk(computed, Wanted)
    ->  entry_names(Store, [Object], Names), key_slots(Names, Slots), member(Slot, Slots)
    ;   member(Slot, [computed|Wanted])
    ).

%!  routes(+Program, -Routes) is det.
%   By cell, the cells that it flows into.
routes(Program, Routes) :-
    program_store(Program, Store),
    findall(From-To,
            ( flows_into(Fact, Target, Source),
              fact(Program, _, Fact),
              source_cell(Store, Source, From),
              source_cell(Store, Target, To) ),
            Pairs),
    grouped_table(Pairs, Routes).

flows_into(flow(Cell, Source), cell(Cell), Source).
flows_into(write(Holder, Key, Source), part(Holder, Key), Source).
flows_into(update(Holder, Key, Source), part(Holder, Key), Source).
flows_into(merge(Belief, Source), part(values([Belief]), values([any])), part(Source, values([any]))).

%!  reached(+Routes, +Cells, :Ends, -Reached) is semidet.
%   The cells, and all that they flow into, as an ordered set. Fails if those are too many, or as soon as Ends holds
%   of one.
reached(Routes, Cells, Ends, Reached) :- sort(Cells, First), spread(First, Routes, Ends, First, Reached).

spread([], _, _, Reached, Reached) :- !.
spread(Latest, Routes, Ends, Before, Reached) :-
    \+ ( member(Each, Latest), call(Ends, Each) ),
    findall(Next, ( member(Cell, Latest), get_assoc(Cell, Routes, Cells), member(Next, Cells) ), Listed),
    sort(Listed, Found),
    ord_union(Before, Found, After, Fresh),
    length(After, Count),
    most_cells(Most),
    Count =< Most,
    spread(Fresh, Routes, Ends, After, Reached).
