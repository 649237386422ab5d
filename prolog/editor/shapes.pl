:- encoding(utf8).
:- module(editor_shapes, [shape_at/6]).
:- use_module('../infer/sources').
:- use_module('../infer/values').
:- use_module('../tables/vocabularies').
:- use_module(paths).

/** <module> What a variable, parameter or entry can hold, in words */

most_names(24).

%!  shape_at(+ResolvedModule, +Link, +Store, +Offset, -Lines, -Shapes) is det.
%   Lines has one for each sort of value. Shapes are the world's records of which the name there is a field.
shape_at(Module, Link, Store, Offset, Lines, Shapes) :-
    path(Module, Offset, Path),
    ( named_source(Path, Link, Source) -> values(Store, Source, Values) ; Source = none, Values = [] ),
    described(Store, 2, Values, Lines),
    findall(Shape, field_of(Store, Source, Shape), Listed),
    sort(Listed, Shapes).

named_source([declare(_, _, Binding)|_], Link, cell(Cell)) :- nonvar(Binding), variable_cell(Link, Binding, Cell).
named_source(Path, Link, Source) :- expression(Path, Node), phrase(source(Node, in(Link, []), Source), _).

expression([var(At, Name, Reference)|_], var(At, Name, Reference)) :- compound(Reference).
expression([option(At, Name, Reference)|_], option(At, Name, Reference)) :- compound(Reference).
expression([name(_, _), field(_, _, Value)|_], Value).
expression([name(_, _), entry(At, Holder, Name)|_], entry(At, Holder, Name)).
expression([string(At, _), Step|_], Step) :- Step = index(_, _, string(At, _)).
expression([word(_, _), belief(At, Name, Key)|_], belief(At, Name, Key)).
expression([word(At, Key), new_belief(_, _, declare(_, Name, _), _, _)|_], belief(At, name(At, Name), word(At, Key))).

field_of(Store, part(Holder, values([text(Name, _)])), Shape) :-
    values(Store, Holder, Holders),
    entry_names(Store, Holders, Names),
    member(text(Name, field(Shape)), Names).

%   described(+Store, +Depth, +Values, -Lines): the items of lists are described to that depth.
described(Store, Depth, Values, Lines) :-
    findall(Sort-Value, ( member(Value, Values), sort_of(Value, Sort) ), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Line, ( member(Sort-Members, Groups), line(Sort, Members, Store, Depth, Line) ), All),
    list_to_set(All, Lines).

sort_of(text(_, _), texts) :- !.
sort_of(belief(Name, _), belief(Name)) :- !.
sort_of(List, lists) :- value_kind(List, list), !.
sort_of(Value, Value).

line(any, _, _, _, "a value that inference cannot follow").
line(null, _, _, _, "null").
line(boolean, _, _, _, "true or false").
line(number, _, _, _, "a number").
line(plan, _, _, _, "a plan").
line(string, _, _, _, "a string").
line(agent(Module), _, _, _, Line) :- format(string(Line), "the id of an agent of ~w", [Module]).
line(word(Sort), _, _, _, Line) :-
    vocabulary(Sort, Noun, Origin),
    (   Origin == botalk
    ->  findall(text(Word, none), word(Sort, Word), Words), listed("'~w'", Words, Line)
    ;   format(string(Line), "a string: any ~w", [Noun])
    ).
line(texts, Texts, _, _, Line) :- listed("'~w'", Texts, Line).
line(record(_), Records, Store, _, Line) :- with_entries("a record", Records, Store, Line).
line(belief(Name), Beliefs, Store, _, Line) :-
    format(string(Head), "a belief ~w", [Name]),
    with_entries(Head, Beliefs, Store, Line).
line(shape(Shape), Records, Store, _, Line) :-
    ( atom(Shape) -> format(string(Head), "a record (~w)", [Shape]) ; Head = "a record" ),
    with_entries(Head, Records, Store, Line).
line(lists, Lists, Store, Depth, Line) :-
    values(Store, items(values(Lists)), Items),
    (   Depth > 0, Deeper is Depth - 1, described(Store, Deeper, Items, Lines), Lines \== []
    ->  member(Item, Lines), format(string(Line), "a list, in which an item is ~w", [Item])
    ;   Line = "a list"
    ).

with_entries(Head, Holders, Store, Line) :-
    entry_names(Store, Holders, Keys),
    partition(is_text, Keys, Names, Computed),
    listed("~w", Names, Listed),
    (   Names == []
    ->  ( Computed == [] -> Format = "~w with no entries~i" ; Format = "~w with computed entries~i" )
    ;   ( Computed == [] -> Format = "~w with ~w" ; Format = "~w with ~w, and computed entries" )
    ),
    format(string(Line), Format, [Head, Listed]).

is_text(text(_, _)).

%   In the order of the source.
listed(Format, Texts, Line) :-
    sort(2, @=<, Texts, Placed),
    findall(Shown, ( member(text(Text, _), Placed), format(string(Shown), Format, [Text]) ), All),
    list_to_set(All, Names),
    most_names(Most),
    length(First, Most),
    ( append(First, [_|_], Names) -> append(First, ['…'], Cut) ; Cut = Names ),
    atomic_list_concat(Cut, ', ', Line).
