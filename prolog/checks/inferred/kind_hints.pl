:- encoding(utf8).
:- module(inferred_kind_hints, [kind_hint/3]).
:- use_module('../../infer/values').
:- use_module('../../tables/fields').

/** <module> What to do about a value of the wrong kind

In culprit(Taker, Wanted, At, Source, Values), Taker wants one of the kinds Wanted, and the source at At gives Values.
*/

%!  kind_hint(+Store, +Culprit, -Extras) is det.
kind_hint(Store, culprit(Taker, _, at(_, To, _), _, Values), Extras) :-
    entry_names(Store, Values, Names),
    memberchk(text('Id', _), Names),
    id_hint(Taker, at(To, To, 0), Extras), !.
kind_hint(_, culprit(Taker, Wanted, _, Source, Values), [hint(Hint)]) :-
    maplist(value_kind, Values, Listed),
    sort(Listed, [Kind]),
    hint(Kind, Taker, Wanted, Source, Values, Hint), !.
kind_hint(_, culprit(place, _, _, _, _), [hint("it must have the entries `X` and `Z`, or `Position`")]) :- !.
kind_hint(_, _, []).

id_hint(Taker, End, [hint("its id is `|Id`"), fix(End, "|Id")]) :- memberchk(Taker, [key, receiver, argument(_, 'Id')]).
id_hint(equal, _, [hint("its id is `|Id`")]).
id_hint(items(_, 'Ids'), _, [hint("list the ids: `[Each|Id foreach (Each in ...)]`")]).

%   hint(+Kind, +Taker, +Wanted, +Source, +Values, -Hint)
hint(list, Taker, _, _, _, "`.length` counts its items") :-
    (   Taker = entry(Name)
    ->  downcase_atom(Name, Lower), memberchk(Lower, [length, count, size])
    ;   memberchk(Taker, [word(_), equal])
    ).
hint(list, _, _, _, [list_of(belief(Name))],
     "name one by its key, `Belief:~w|Key`, or take the first, `Belief:~w[0]`"-[Name, Name]).
hint(list, _, _, _, _, "take one item with `[0]`, or visit each with `foreach`").
hint(number, Taker, [record|_], _, Values, "if it is an id, `!Look` gives the entity") :-
    \+ memberchk(boolean, Values),
    ( Taker = entry(Name) -> atom_string(Field, Name), field(entity, Field, _, _) ; true ).
hint(string, receiver, _, _, _, "`!Agents[Module]` gives the ids of the agents that run a module").
hint(string, entry(_), _, cell(_), _,
     "if it comes from `foreach` over a record, it is a key, and `Record[Key]` is the value").
hint(string, _, [number], _, [string], "`!Number` gives the number that a text spells").
