:- encoding(utf8).
:- module(inferred_strangeness, [strangeness/2]).
:- use_module('../../tables/clauses').
:- use_module('../../tables/commands').
:- use_module('../../tables/fields').
:- use_module('../../tables/game_names').
:- use_module('../../tables/keywords').

/** <module> Which of two spellings looks more like a typo

A typo tends to bring letters together that no word has, as `Gpa` does. The words that serve as a model are those at
hand: the help in the tables, and the game's names.
*/

:- dynamic seen/1.

%!  strangeness(+Name, -Count) is det.
%   How many runs of two or three letters in the name's words stand in no word of the model.
strangeness(Name, Count) :-
    ( seen(_) -> true ; learn ),
    findall(Run, ( run(Name, Run), \+ seen(Run) ), Runs),
    length(Runs, Count).

learn :-
    findall(Word, ( model(Text), text_word(Text, Word) ), Listed),
    sort(Listed, Words),
    findall(Run, ( member(Word, Words), word_run(Word, Run) ), All),
    sort(All, Runs),
    forall(member(Run, Runs), assertz(seen(Run))).

model(Help) :- builtin(_, _, _, Help) ; field(_, _, _, Help) ; clause_type(_, _, _, _, _, Help) ; keyword(_, _, _, Help).
model(Name) :- member(Sort, [class, short_template, technology]), game_name(Sort, Name).

text_word(Text, Word) :- split_string(Text, " _/.,;:'`", "", Words), member(Word, Words).

run(Name, Run) :- text_word(Name, Word), word_run(Word, Run).

%   A space marks each end of the word.
word_run(Word, Run) :-
    string_lower(Word, Lower),
    atomic_list_concat([' ', Lower, ' '], Marked),
    member(Length, [2, 3]),
    sub_atom(Marked, _, Length, _, Run).
