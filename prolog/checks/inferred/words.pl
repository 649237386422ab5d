:- encoding(utf8).
:- module(inferred_words, [word_warning/4]).
:- use_module('../../infer/solver').
:- use_module('../../infer/values').
:- use_module(matches).
:- use_module(miss_hints).
:- use_module(mixing).
:- use_module(program).
:- use_module(typos).
:- use_module(wording).

/** <module> A text that flows to where a word of a vocabulary is needed, such as a class, and is no such word

It may be meant for something else, and only share a variable with the words. So it must find its like in no other place
that it gets to. misses.pl has those that are written on the spot, and matches.pl describes a meeting.
*/

%!  word_warning(+Program, +Mixing, +Meetings, -Warning) is nondet.
word_warning(Program, Mixing, Meetings, Link-warning(Code, At, Message, Extras)) :-
    member(meeting(How, Wanted, Offered), Meetings),
    select(Own, [Wanted, Offered], [Opposite]),
    include(is_word, Opposite, Words),
    Words \== [],
    member(Value, Own),
    Value = text(Text, Place),
    place_at(Place, Link, At),
    is_checked(Program, Link),
    \+ can_be(Text, Words),
    \+ use(Program, Link, _, word(_, values([Value]))),
    \+ may_match_elsewhere(Program, Mixing, Meetings, Value),
    once(no_word(Words, Text, Code, Message)),
    (   atom_length(Text, Length), Length >= 3, nearest(Text, Words, Right)
    ->  is_misspelt(Program, Mixing, Meetings, How-Words, Value, Right),
        respelling(Value, Right, Extras)
    ;   Own-Opposite == Wanted-Words,
        is_meant_as_a_word(Program, Mixing, Meetings, How-Words, Value),
        word_hint(Text, Words, Hint),
        Extras = [hint(Hint)]
    ).

may_match_elsewhere(Program, Mixing, Meetings, Value) :-
    Value = text(Text, _),
    program_store(Program, Store),
    (   mixed(Mixing, Value, tuple)
    ;   has_escaped(Store, Text)
    ;   is_unread(Program, Text)
    ;   matched_against(Meetings, Value, Others), ord_del_element(Others, Value, Rest), can_be(Text, Rest)
    ).

%   The less sure it is that a word is needed, the nearer the text must be to the word Right.
is_misspelt(Program, Mixing, Meetings, How-Words, Value, Right) :-
    Value = text(Text, _),
    (   mixed(Mixing, Value, result)
    ->  is_slip(entry, Text, Right), \+ has_other_use(Program, Meetings, Value)
    ;   How == equal, Words \== [word(class)]
    ->  is_slip(entry, Text, Right)
    ;   true
    ).

%   With no word near it, it must go straight to a command or a test of classes. What is only compared may be meant
%   to equal no word.
is_meant_as_a_word(Program, Mixing, Meetings, How-Words, Value) :-
    once(( How == word ; Words == [word(class)] )),
    \+ mixed(Mixing, Value, result),
    \+ has_other_use(Program, Meetings, Value),
    \+ may_mean_none(Program, How, Value),
    looks_at_a_game(Program).

is_word(word(_)).

matched_against(Meetings, Value, Others) :-
    member(meeting(_, Wanted, Offered), Meetings),
    select(Own, [Wanted, Offered], [Others]),
    ord_memberchk(Value, Own).

%   It is shown, made a part of a longer text, or matched against what may be any text.
has_other_use(_, Meetings, Value) :- matched_against(Meetings, Value, Others), is_open(Others), !.
has_other_use(Program, _, Value) :-
    program_store(Program, Store),
    fact(Program, _, as_text(Source)),
    values(Store, Source, Joined),
    ord_memberchk(Value, Joined), !.

%   It is a usual word for "no choice", or may be one: a variable's value, or a class that is not passed.
may_mean_none(_, _, text(Text, _)) :-
    downcase_atom(Text, Lower),
    memberchk(Lower, ['', none, nothing, unknown, any, all, auto, default]), !.
may_mean_none(Program, How, Value) :-
    Value = text(_, place(Link, _, _)),
    (   How == word
    ->  fact(Program, Link, flow(variable(_, _), values([Value])))
    ;   \+ fact(Program, Link, flow(argument(_, _), values([Value])))
    ), !.
