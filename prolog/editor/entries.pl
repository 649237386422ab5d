:- encoding(utf8).
:- module(editor_entries, [same_name/6]).
:- use_module('../infer/cells').
:- use_module('../infer/solver').
:- use_module('../infer/values').
:- use_module('../tables/fields').
:- use_module('../tables/vocabularies').

/** <module> The places that name one entry or key, and what would make it unsafe to rename

Two places name the same entry if they can touch the same object, or if a chain of such places joins them. So each fact
that involves the name gives a *tie*: a list of things that must keep one spelling.

    Place                   where a text with that name is spelled; infer/values.pl describes it
    entry(Object)           that entry of a record or belief
    key(Belief)             that key of the beliefs of one name

A tie also lists what is known of them:

    spelled(Place, Role)    the text is there only to `make` or `use` the name, so a rename can change it
    obstacle(Why)           Why is `world`, `host`, `computed`, or `text` if the name is also used for its spelling
*/

%!  same_name(+Store, +Facts, +Starts, +Name, +New, -Answer) is det.
%   Answer is [Spellings, Obstacles, Clashes] for the Name that starts at each [Link, From] of Starts. A spelling is
%   [Link, From, To, Makes], and an obstacle [Why] or [Why, Link, From, To]. Clashes are the places where a name of
%   the list New would meet the renamed one. If the world has that name, the obstacle is [taken].
same_name(Store, Facts, Starts, Name, New, [Spellings, Obstacles, Clashes]) :-
    ties(Store, Facts, Name, Ties),
    findall(place(Link, From, To),
            ( member([Link, From], Starts), once(( member(Tie, Ties), memberchk(place(Link, From, To), Tie) )) ),
            Places),
    sort(Places, First),
    joined(First, Ties, Joined),
    findall(Spelling, spelling(Joined, Spelling), Spellings),
    findall(Thing, ( member(Other, New), would_meet(Store, Facts, Other, Joined, Thing) ), Met),
    findall(Obstacle,
            ( obstacle(Store, Name, Joined, Obstacle) ; memberchk(obstacle(world), Met), Obstacle = [taken] ),
            Obstacles),
    findall([Link, From, To], member(place(Link, From, To), Met), Clashes).

%   What compares a string only with other strings names no entry.
spelling(Joined, [Link, From, To, boolean(Makes)]) :-
    once(( member(Holder, Joined), ( is_holder(Holder) ; Holder = obstacle(host) ) )),
    member(place(Link, From, To), Joined),
    From < To,
    (   memberchk(spelled(place(Link, From, To), make), Joined)
    ->  Makes = true
    ;   memberchk(spelled(place(Link, From, To), use), Joined),
        Makes = false
    ).

%   would_meet(+Store, +Facts, +New, +Joined, -Thing): it has the name New on the same object, or in a comparison.
would_meet(Store, Facts, New, Joined, Thing) :-
    ties(Store, Facts, New, Ties),
    include(is_holder, Joined, Holders),
    member(Tie, Ties),
    ord_intersect(Tie, Holders),
    member(Thing, Tie).
would_meet(Store, Facts, New, Joined, Thing) :-
    member(use(_, Use), Facts),
    compared(Use, Store, Left, Right),
    select(One, [Left, Right], [Other]),
    once(( name_in(One, Store, text(_, Place)), memberchk(Place, Joined) )),
    name_in(Other, Store, Value),
    may_be(Value, New, Thing).

name_in(Source, Store, Name) :-
    values(Store, Source, Values),
    entry_names(Store, Values, Names),
    ( member(Name, Values) ; member(Name, Names) ).

is_holder(entry(_)).
is_holder(key(_)).

%   joined(+Things, +Ties, -Joined): all that a chain of ties leads to.
joined(Things, Ties, Joined) :-
    include(joins, Things, Joints),
    partition(ord_intersect(Joints), Ties, Touching, Rest),
    (   Touching == []
    ->  Joined = Things
    ;   ord_union([Things|Touching], More),
        joined(More, Rest, Joined)
    ).

joins(place(_, _, _)).
joins(Thing) :- is_holder(Thing).

ties(Store, Facts, Name, Ties) :-
    findall(Tie, ( member(Fact, Facts), phrase(tie(Fact, Store, Name), Things), sort(Things, Tie) ), Listed),
    sort(Listed, Ties).

tie(use(_, Use), Store, Name) --> tie(Use, Store, Name).
tie(standard(Use), Store, Name) --> tie(Use, Store, Name).
tie(flow(keys(Object), values(Keys)), Store, Name) -->
    { member(text(Name, Place), Keys) },
    named(values([text(Name, Place)]), make, Store, Name),
    [entry(Object)].
tie(flow(belief_keys(Belief), Key), Store, Name) --> named(Key, make, Store, Name), [key(Belief)].
tie(key(Belief, Key), Store, Name) --> named(Key, use, Store, Name), [key(Belief)].
tie(write(Holder, Key, _), Store, Name) --> named(Key, make, Store, Name), entries(Holder, Store).
tie(read(Holder, Key), Store, Name) --> named(Key, use, Store, Name), entries(Holder, Store).
tie(probe(Holder, Key), Store, Name) --> named(Key, use, Store, Name), entries(Holder, Store).
tie(contains(Holder, Key), Store, Name) --> named(Key, use, Store, Name), entries(Holder, Store).
tie(merge(Belief, Source), Store, Name) --> having(Source, Store, Name), [entry(Belief)].
tie(Use, Store, Name) -->
    { compared(Use, Store, Left, Right) },
    (   named(Left, use, Store, Name), named(Right, use, Store, Name)
    ;   having(Left, Store, Name), having(Right, Store, Name)
    ).
tie(Use, Store, Name) -->
    { as_text(Use, Store, Source), Source \= values(_) },
    { values(Store, Source, Values), member(text(Name, Place), Values) },
    [Place, obstacle(text)].
%   The runtime reads these entries of what it is given as a position.
tie(place(_, Source), Store, Name) -->
    { memberchk(Name, ['X', 'Z', 'Position']) },
    entries(either([Source, part(Source, values([text('Position', none)]))]), Store),
    [obstacle(world)].

%   compared(+Use, +Store, -Left, -Right): two sources that it compares. Objects are compared by all that they hold.
compared(contains(Holder, Item), Store, Left, Right) :- compared(equal(items(Holder), Item), Store, Left, Right).
compared(equal(Left, Right), _, Left, Right).
compared(equal(Left, Right), Store, either([values(These)]), either([values(Those)])) :-
    objects(Right, Store, Others),
    objects(Left, Store, Objects),
    held(Objects, Store, [], These),
    held(Others, Store, [], Those).

objects(Source, Store, Objects) :-
    values(Store, Source, Values),
    of_kinds([record, belief, list, any], Values, Objects),
    Objects \== [].

%   held(+Holders, +Store, +Seen, -Values): what they hold, at any depth.
held([], _, Values, Values) :- !.
held(Holders, Store, Seen, Values) :-
    values(Store, part(values(Holders), values([any])), Parts),
    ord_union(Seen, Parts, All, Fresh),
    held(Fresh, Store, All, Values).

%   A program can get at a name by `foreach`, `.keys` and `.key`.
as_text(as_text(Source), _, Source).
as_text(request(_, Goal), _, Goal).
as_text(word(_, Source), _, Source).
as_text(operands(_, _-Left, _-Right), _, either([Left, Right])).
as_text(takes(Taker, Kinds, Source), _, Source) :- memberchk(string, Kinds), \+ takes_key(Taker).
as_text(takes(argument(Command, _), _, List), _, items(List)) :- memberchk(Command, ['Join', 'Sort']).
as_text(contains(Holder, Item), Store, Item) :-
    values(Store, Holder, Values),
    once(( member(Value, Values), value_kind(Value, string) )).

takes_key(key).
takes_key(argument('Remove', 'At')).
takes_key(argument('SortBy', 'Entry')).

%   named(+Key, +Role, +Store, +Name)//: the key can be that name.
named(values([text(Text, Place)]), Role, _, Name) --> !,
    { Text == Name },
    ( { Place = place(_, _, _) } -> [Place, spelled(Place, Role)] ; [obstacle(world)] ).
named(Key, _, Store, Name) -->
    { values(Store, Key, Values), findall(Thing, ( member(Value, Values), may_be(Value, Name, Thing) ), Things) },
    { Things \== [] },
    Things.

may_be(text(Name, Place), Name, Thing) :- ( Place = place(_, _, _) -> Thing = Place ; Thing = obstacle(world) ).
may_be(word(Sort), Name, obstacle(world)) :- once(word(Sort, Name)).
may_be(string, _, obstacle(computed)).
may_be(any, _, obstacle(computed)).

entries(Source, Store) -->
    { values(Store, Source, Holders), convlist(entry_of, Holders, Things) },
    Things.

entry_of(any, obstacle(host)).
entry_of(Object, entry(Object)) :- value_kind(Object, Kind), memberchk(Kind, [record, belief]).

%   having(+Source, +Store, +Name)//: its objects, if one of them may have an entry of that name.
having(Source, Store, Name) -->
    { values(Store, Source, Holders), entry_names(Store, Holders, Keys) },
    { once(( member(Key, Keys), may_be(Key, Name, _) )) },
    entries(Source, Store).

obstacle(_, _, Joined, [world]) :-
    once(( memberchk(obstacle(world), Joined) ; member(Thing, Joined), is_given(Thing) )).
obstacle(Store, _, Joined, [host]) :-
    once(( memberchk(obstacle(host), Joined) ; member(Thing, Joined), has_left(Store, Thing) )).
obstacle(_, _, Joined, [computed, Link, From, To]) :-
    member(place(Link, From, To), Joined),
    \+ memberchk(spelled(place(Link, From, To), _), Joined).
obstacle(_, _, Joined, [computed]) :- memberchk(obstacle(computed), Joined).
obstacle(_, _, Joined, [text]) :- memberchk(obstacle(text), Joined).
obstacle(Store, Name, _, [host]) :- has_escaped(Store, Name).

is_given(entry(shape(_))).
is_given(entry(belief(Name, _))) :- innate_belief(Name, _, _).
is_given(key(Name)) :- innate_belief(Name, _, _).

has_left(Store, entry(Object)) :- has_escaped(Store, Object).
has_left(Store, key(Name)) :-
    cell_values(Store, beliefs(Name), Beliefs),
    member(Belief, Beliefs),
    has_escaped(Store, Belief).
