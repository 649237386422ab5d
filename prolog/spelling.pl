:- encoding(utf8).
:- module(spelling, [reset_suggestion_budget/0, closest/3, did_you_mean/5, suggestion/3, edits/3, plain_word/1]).

/** <module> "Did you mean"

The work is bounded, so that a huge file full of unknown names is still checked in linear time.
*/

:- meta_predicate closest(+, 1, -), did_you_mean(+, +, 1, +, -).

most_searches(60).
most_candidates(1000).
longest_name(80).

%!  reset_suggestion_budget is det.
%   Each query starts with this, and may then search most_searches/1 times.
reset_suggestion_budget :- most_searches(Count), nb_setval(botalk_searches, Count).

%!  did_you_mean(+Name, +At, :Candidate, +Otherwise, -Extras) is det.
%   Extras is a hint and a fix for the closest answer of call(Candidate, Other), or else Otherwise.
did_you_mean(Name, At, Candidate, Otherwise, Extras) :-
    (   closest(Name, Candidate, Best)
    ->  suggestion(Best, At, Extras)
    ;   Extras = Otherwise
    ).

suggestion(Text, At, [hint("did you mean `~w`?"-[Text]), fix(At, Text)]).

%!  closest(+Name, :Candidate, -Best) is semidet.
%   Ignores case, and allows one edit in a name of three letters or more, and two from six. An edit
%   replaces, drops or adds a letter, or swaps two.
closest(Name, Candidate, Best) :-
    atom_length(Name, Length),
    longest_name(Longest),
    Length =< Longest,
    spend_a_search,
    most_candidates(Most),
    Allowed is min(2, Length // 3),
    once(findnsols(Most, Other,
                   ( call(Candidate, Other), atom_length(Other, Its), abs(Its - Length) =< Allowed ),
                   Others)),
    between(0, Allowed, Edits),
    member(Best, Others),
    Best \== Name,
    edits(Name, Best, Edits), !.

%!  edits(+Name, +Other, +Most) is semidet.
%   The two differ by at most that many edits, case aside.
edits(Name, Other, Most) :-
    atom_length(Name, Length),
    atom_length(Other, OtherLength),
    abs(OtherLength - Length) =< Most,
    longest_name(Longest),
    Length =< Longest,
    letters(Name, Letters),
    letters(Other, OtherLetters),
    within(Letters, OtherLetters, Most), !.

%!  plain_word(+Name) is semidet.
%   It can be written without quotes.
plain_word(Name) :-
    atom_chars(Name, [First|Rest]),
    char_type(First, csymf),
    forall(member(Character, Rest), char_type(Character, csym)).

spend_a_search :-
    nb_getval(botalk_searches, Before),
    Before > 0,
    After is Before - 1,
    nb_setval(botalk_searches, After).

letters(Name, Letters) :- downcase_atom(Name, Lower), atom_codes(Lower, Letters).

within([], [], _) :- !.
within([Same|These], [Same|Those], Edits) :- !, within(These, Those, Edits).
within(These, Those, Edits) :-
    succ(Fewer, Edits),
    edit(These, Those, TheseLeft, ThoseLeft),
    within(TheseLeft, ThoseLeft, Fewer).

edit([_|These], [_|Those], These, Those).
edit([_|These], Those, These, Those).
edit(These, [_|Those], These, Those).
edit([A, B|These], [B, A|Those], These, Those).
