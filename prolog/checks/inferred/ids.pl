:- encoding(utf8).
:- module(inferred_ids, [id_warning/2]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module(kinds).
:- use_module(program).
:- use_module(wording).

/** <module> An entity that is stored or passed where only its id will do

kinds.pl sees such a mistake where the id is needed, and only if every value that gets there is wrong. Here it is
followed back to where it was made. A cell *holds ids* if its values reach a place that needs an id, and reach none
that has a use for an entity. The warning stands where an entity enters such a cell from one that does not hold ids.
*/

%!  id_warning(+Program, -Warning) is nondet.
id_warning(Program, Link-warning('wrong-kind', At, "~w is put where only an id is ever used"-[Found],
                                 [hint("its id is `|Id`"), fix(at(To, To, 0), "|Id"), label(Place, "an id is needed here")])) :-
    program_store(Program, Store),
    findall(Need-Cell, spoilt_need(Program, Store, Cell, Need), Spoilt),
    Spoilt \== [],
    feeders(Program, Store, Feeders),
    findall(Cell-entity, ( entity_use(Program, Source), origin(Store, Source, Cell) ), Used),
    upstream(Used, Feeders, Entities),
    % Those that are `mixed` sort first.
    sort(Spoilt, Sorted),
    findall(Cell-Need, member(Need-Cell, Sorted), Needs),
    upstream(Needs, Feeders, Needed),
    findall(Cells-entry(Link, At, Place, Source), entering(Program, Needed, Entities, Cells, Link, At, Place, Source), Entries),
    member(_-entry(Link, At, Place, Source), Entries),
    \+ ( member(Cells-_, Entries), member(Cell, Cells), is_downstream(Store, Feeders, Entities, Source, Cell) ),
    values(Store, Source, Values),
    described(Values, Found),
    At = at(_, To, _).

entering(Program, Needed, Entities, Cells, Link, At, Place, Source) :-
    program_store(Program, Store),
    checked_use(Program, Link, At, passes(Name, Target, Source)),
    findall(Cell, origin(Store, Target, Cell), Cells),
    once(( member(Cell, Cells), get_assoc(Cell, Needed, need(Mixed, Place)) )),
    \+ ( member(Other, Cells), get_assoc(Other, Entities, _) ),
    % Where all values are wrong, kinds.pl has warned already, and only the name tells that the mistake is here.
    ( Mixed == mixed -> true ; names_an_id(Name) ),
    values(Store, Source, Values),
    are_entities(Store, Values),
    \+ is_tested(Program, Link, Source, Values).

%   The source only hands on what has entered at that cell.
is_downstream(Store, Feeders, Entities, Source, Cell) :-
    findall(Origin-true, ( origin(Store, Source, Origin), \+ get_assoc(Origin, Entities, _) ), Origins),
    upstream(Origins, Feeders, Table),
    get_assoc(Cell, Table, _).

%   A place that needs an id can get an entity from this cell. It is `mixed` if it gets other values too.
spoilt_need(Program, Store, Cell, need(Mixed, place(Link, From, To))) :-
    use(Program, Link, at(From, To, _), Use),
    needs_id(Use, Store, Source),
    values(Store, Source, Values),
    once(( member(Value, Values), is_entity(Store, Value) )),
    ( are_entities(Store, Values) -> Mixed = wrong ; Mixed = mixed ),
    origin(Store, Source, Cell).

needs_id(takes(Taker, _, Source), _, Source) :- takes_id(Taker).
needs_id(takes(receiver, _, Source), Store, items(values(Lists))) :- values(Store, Source, Values), include(is_list_value, Values, Lists).
needs_id(equal(Left, Right), Store, Source) :- select(Source, [Left, Right], [Other]), is_id(Store, Other).
needs_id(contains(Holder, Item), Store, Source) :- select(Source, [items(Holder), Item], [Other]), is_id(Store, Other).

takes_id(key).
takes_id(receiver).
takes_id(argument(_, 'Id')).
takes_id(items(_, 'Ids')).

is_id(Store, Source) :- Source \= values(_), values(Store, Source, Values), exclude(==(null), Values, [number]).

is_list_value(Value) :- value_kind(Value, list).

is_entity(_, shape(Shape)) :- memberchk(Shape, [entity, enemy]).
is_entity(Store, Value) :- ( Value = record(_) ; Value = belief(_, _) ), entry_names(Store, [Value], Names), memberchk(text('Id', _), Names).

are_entities(Store, Values) :- exclude(==(null), Values, Present), Present \== [], maplist(is_entity(Store), Present).

entity_use(Program, Source) :-
    (   use(Program, _, _, takes(_, Kinds, Source)), once(( memberchk(record, Kinds) ; memberchk(belief, Kinds) ))
    ;   member(Fact, [use(_, shown(Source)), escape(Source), tests_kind(Source)]), fact(Program, _, Fact)
    ).

names_an_id(Name) :- member(Ending, ['Id', 'Ids']), sub_atom(Name, _, _, 0, Ending), !.

%   origin(+Store, +Source, -Cell): the source gives the values of this cell as they are.
origin(_, cell(Cell), Cell).
origin(Store, either(Sources), Cell) :- member(Source, Sources), origin(Store, Source, Cell).
origin(Store, key(Of), key(Belief)) :- values(Store, Of, Beliefs), member(Belief, Beliefs).
origin(Store, items(Of), entry(List, numbered)) :- values(Store, Of, Lists), member(List, Lists), is_list_value(List).
origin(Store, part(Holder, Key), entry(Object, Slot)) :-
    values(Store, Holder, Objects),
    values(Store, Key, Keys),
    findall(Each, ( member(Value, Keys), slot(Value, Each) ), Listed),
    sort(Listed, Slots),
    member(Object, Objects),
    ( is_list_value(Object) -> Slot = numbered ; member(Slot, Slots) ).

%   By cell, the cells that flow into it.
feeders(Program, Store, Feeders) :-
    findall(Cell-Feeder,
            ( feeds(Fact, Target, Source), fact(Program, _, Fact), Source \= values(_),
              origin(Store, Source, Feeder), origin(Store, Target, Cell) ),
            Pairs),
    grouped_table(Pairs, Feeders).

feeds(flow(Cell, Source), cell(Cell), Source).
feeds(write(Holder, Key, Source), part(Holder, Key), Source).
feeds(update(Holder, Key, Source), part(Holder, Key), Source).

%   upstream(+Marks, +Feeders, -Table): each Cell-Mark spreads to all that flows into the cell, and the first mark stays.
upstream(Marks, Feeders, Table) :- empty_assoc(Empty), foldl(spread(Feeders), Marks, Empty, Table).

spread(_, Cell-_, Table, Table) :- get_assoc(Cell, Table, _), !.
spread(Feeders, Cell-Mark, Before, After) :-
    put_assoc(Cell, Before, Mark, Marked),
    findall(Feeder-Mark, ( get_assoc(Cell, Feeders, Cells), member(Feeder, Cells) ), Marks),
    foldl(spread(Feeders), Marks, Marked, After).
