:- encoding(utf8).
:- module(infer_values, [values/3, value_kind/2, of_kinds/3, is_object/1, slot/2, key_slots/2, entry_names/3]).
:- use_module(cells).

/** <module> The values that inference tells apart, the cells that hold them, and what a source gives

A value stands for all the real values of its description:

    any                         anything at all: it comes from outside the program, or inference gave up
    null  boolean  number  plan
    agent(Module)               the id of an agent that runs this module
    string                      any text
    word(Sort)                  any word of a vocabulary of tables/vocabularies.pl
    text(Atom, Place)           this text, as a string, a key or the name of an entry spells it at Place
    record(Place)  list(Place)  those made at Place, and their copies
    belief(Name, Slot)          the beliefs of that name and key, in any agent
    shape(Shape)  list_of(Kind) a record or a list that the world or the runtime gives

The last three rows are objects. A Place is place(Link, From, To), field(Shape) or `innate`. A Slot is named(Atom),
`numbered` for all numbers, or `computed` for keys that are not known. What is absent reads as null, so any step may
give null; `null` is listed only where the program writes it.

A cell holds an ordered set of values:

    variable(Link, From)  parameter(Link, From)     by the offset of its declaration
    argument(Callee, Position)  result(Callee)      Callee: command(Link, Name), goal(Name, Count), computed_goal(Count)
    entry(Object, Slot)  keys(Object)               its entries' values and names; a list's items are `numbered`
    beliefs(Name)  belief_keys(Name)  name(Name)    all of one name, their keys, and the name where each is made
    key(Belief)  state(Name)  sense(Command)
    interim(Place)                                  the start of a long expression

A source is what is left of an expression:

    values(Set)  cell(Cell)  either(Sources)  part(Holder, Key)  keyed(Name, Key)
    items(Of)                   what `foreach` visits
    key(Of)  name(Of)  sum(Left, Right)  slice(Of)
*/

%!  values(+Store, +Source, -Values) is det.
values(Store, Source, Values) :- gives(Source, Store, Values).

gives(values(Values), _, Values).
gives(cell(Cell), Store, Values) :- cell_values(Store, Cell, Values).
gives(either(Sources), Store, Values) :- union_over(Sources, values(Store), Values).
gives(part(Holder, Key), Store, Values) :-
    gives(Holder, Store, Holders),
    (   Key = values([text(Name, _)])
    ->  Slots = [named(Name)]
    ;   gives(Key, Store, Keys), key_slots(Keys, Slots)
    ),
    union_over(Holders, parts(Store, Slots), Values).
gives(keyed(Name, Key), Store, Values) :-
    cell_values(Store, beliefs(Name), Beliefs),
    gives(Key, Store, Keys),
    key_slots(Keys, Slots),
    ( memberchk(computed, Slots) -> Values = Beliefs ; keyed(Beliefs, Slots, Values) ).
gives(items(Of), Store, Values) :- gives(Of, Store, Holders), union_over(Holders, items(Store), Values).
gives(key(Of), Store, Values) :- gives(Of, Store, Beliefs), union_over(Beliefs, key(Store), Values).
gives(name(Of), Store, Values) :- gives(Of, Store, Beliefs), union_over(Beliefs, name(Store), Values).
gives(slice(Of), Store, Values) :- gives(Of, Store, Wholes), maplist(sliced, Wholes, Slices), sort(Slices, Values).
gives(sum(Left, Right), Store, Values) :-
    gives(Left, Store, These),
    gives(Right, Store, Those),
    (   These == [number], Those == [number]
    ->  Values = [number]
    ;   findall(Value, ( added(These, Those, Value) ; added(Those, These, Value) ), Sums),
        sort(Sums, Values)
    ).

union_over([Item], Goal, Values) :- !, call(Goal, Item, Values).
union_over(Items, Goal, Values) :- maplist(Goal, Items, Sets), append(Sets, All), sort(All, Values).

%   What has an unknown key may have any.
keyed([], _, []).
keyed([Belief|Beliefs], Slots, Values) :-
    (   ( Belief = belief(_, Slot) -> ( Slot == computed -> true ; memberchk(Slot, Slots) ) ; true )
    ->  Values = [Belief|Rest]
    ;   Values = Rest
    ),
    keyed(Beliefs, Slots, Rest).

parts(_, _, any, [any]) :- !.
parts(Store, Slots, List, Values) :- value_kind(List, list), !,
    ( member(Slot, Slots), Slot \= named(_) -> cell_values(Store, entry(List, numbered), Values) ; Values = [] ).
parts(Store, Slots, Object, Values) :- is_object(Object), !,
    (   memberchk(computed, Slots)
    ->  cell_values(Store, keys(Object), Keys),
        key_slots(Keys, Wanted)
    ;   Wanted = Slots
    ),
    cell_values(Store, entry(Object, computed), Unnamed),
    union_over(Wanted, entry(Store, Object), Named),
    ( Unnamed == [] -> Values = Named ; ord_union(Unnamed, Named, Values) ).
parts(_, _, _, []).

entry(Store, Object, Slot, Values) :- cell_values(Store, entry(Object, Slot), Values).

items(Store, List, Values) :- value_kind(List, list), !, cell_values(Store, entry(List, numbered), Values).
items(Store, Holder, Values) :- keys(Store, Holder, Values).

%!  entry_names(+Store, +Holders, -Names) is det.
%   The values that the keys of these records and beliefs can have.
entry_names(Store, Holders, Names) :- union_over(Holders, keys(Store), Names).

keys(_, any, [any]) :- !.
keys(Store, Object, Values) :- is_object(Object), !, cell_values(Store, keys(Object), Values).
keys(_, _, []).

key(_, any, [any]) :- !.
key(Store, Belief, Values) :- Belief = belief(_, _), !, cell_values(Store, key(Belief), Values).
key(_, _, []).

name(_, any, [any]) :- !.
name(Store, belief(Name, _), Values) :- !, cell_values(Store, name(Name), Values).
name(_, _, []).

sliced(Whole, Slice) :- ( value_kind(Whole, string) -> Slice = string ; Slice = Whole ).

%   Two lists give a new one, but both stand for it well enough.
added(These, Those, Sum) :-
    member(This, These),
    value_kind(This, Kind),
    (   Kind == string
    ->  Sum = string
    ;   Kind == any
    ->  ( Those == [number] -> member(Sum, [number, string]) ; Sum = any )
    ;   Kind == number
    ->  once(( member(That, Those), value_kind(That, number) )), Sum = number
    ;   Kind == list
    ->  Sum = This
    ).

%!  slot(+Key, -Slot) is semidet.
%   Fails for a value that is no key.
slot(text(Name, _), named(Name)) :- !.
slot(Key, Slot) :-
    value_kind(Key, Kind),
    ( Kind == number -> Slot = numbered ; memberchk(Kind, [string, any]) -> Slot = computed ).

%!  key_slots(+Keys, -Slots) is det.
key_slots(Keys, Slots) :- convlist(slot, Keys, Listed), sort(Listed, Slots).

%!  of_kinds(+Kinds, +Values, ?Those) is semidet.
%   Those of the values that have one of these kinds.
of_kinds(Kinds, Values, Those) :- include(has_kind(Kinds), Values, Found), Those = Found.

has_kind(Kinds, Value) :- value_kind(Value, Kind), memberchk(Kind, Kinds).

%!  value_kind(+Value, -Kind) is det.
%   As `!TypeOf` names it, or `any`. A boolean counts as a number.
value_kind(any, any).
value_kind(null, null).
value_kind(boolean, number).
value_kind(number, number).
value_kind(agent(_), number).
value_kind(plan, plan).
value_kind(string, string).
value_kind(word(_), string).
value_kind(text(_, _), string).
value_kind(record(_), record).
value_kind(shape(_), record).
value_kind(belief(_, _), belief).
value_kind(list(_), list).
value_kind(list_of(_), list).

is_object(record(_)).
is_object(shape(_)).
is_object(belief(_, _)).
is_object(list(_)).
is_object(list_of(_)).
