:- encoding(utf8).
:- module(spelling, [allow_suggestions/0, closest/3, did_you_mean/5, suggestion/3]).

/** <module> "Did you mean"

The work is bounded, so that a huge file full of unknown names is still checked in linear time.
*/

:- meta_predicate closest(+, 1, -), did_you_mean(+, +, 1, +, -).

most_searches(60).
most_candidates(1000).
longest_name(80).

%!  allow_suggestions is det.
%   Renews the allowance of searches, at the start of a request.
allow_suggestions :- most_searches(Count), nb_setval(botalk_searches, Count).

%!  did_you_mean(+Name, +At, :Candidate, +Otherwise, -Extras) is det.
%   Extras is a hint and a fix for the closest answer of call(Candidate, Other), or else Otherwise.
did_you_mean(Name, At, Candidate, Otherwise, Extras) :-
    (   closest(Name, Candidate, Best)
    ->  suggestion(Best, At, Extras)
    ;   Extras = Otherwise
    ).

suggestion(Text, At, [hint("did you mean `~w`?"-[Text]), fix(At, Text)]).

%!  closest(+Name, :Candidate, -Best) is semidet.
%   Case is free. Beyond that, one slip is allowed from three letters on, and two from six.
closest(Name, Candidate, Best) :-
    atom_length(Name, Length),
    longest_name(Longest),
    Length =< Longest,
    spend_a_search,
    most_candidates(Most),
    once(findnsols(Most, Other, call(Candidate, Other), Others)),
    letters(Name, Letters),
    Allowed is min(2, Length // 3),
    between(0, Allowed, Slips),
    member(Best, Others),
    Best \== Name,
    atom_length(Best, BestLength),
    abs(BestLength - Length) =< Slips,
    letters(Best, BestLetters),
    within(Letters, BestLetters, Slips), !.

spend_a_search :-
    nb_getval(botalk_searches, Before),
    Before > 0,
    After is Before - 1,
    nb_setval(botalk_searches, After).

letters(Name, Letters) :- downcase_atom(Name, Lower), atom_codes(Lower, Letters).

within([], [], _) :- !.
within([Same|These], [Same|Those], Slips) :- !, within(These, Those, Slips).
within(These, Those, Slips) :-
    succ(Fewer, Slips),
    slip(These, Those, TheseLeft, ThoseLeft),
    within(TheseLeft, ThoseLeft, Fewer).

slip([_|These], [_|Those], These, Those).
slip([_|These], Those, These, Those).
slip(These, [_|Those], These, Those).
slip([A, B|These], [B, A|Those], These, Those).
