:- encoding(utf8).
:- module(inferred_typos, [is_near/2, is_slip/3, same_letters/2, looks_mistyped/2]).
:- use_module('../../spelling').
:- use_module('../../tables/clauses').
:- use_module('../../tables/commands').
:- use_module('../../tables/fields').
:- use_module('../../tables/game_names').
:- use_module('../../tables/keywords').

/** <module> Whether two spellings were meant to be one, and which of them is the typo */

:- dynamic seen/1.

%!  is_near(+Text, +Other) is semidet.
%   Near enough to be a typo, given that one of them is known to find nothing.
is_near(Text, Other) :-
    atom_length(Text, Length), atom_length(Other, OtherLength),
    Longer is max(Length, OtherLength),
    Most is min(2, max(Longer // 3, min(1, Longer - 1))),
    edits(Text, Other, Most),
    \+ numbered_alike(Text, Other).

%!  is_slip(+Sort, +Text, +Other) is semidet.
%   Near enough with no such evidence. Sort is `entry` for the name of one, and else `other`.
%   Short words that differ in their first letter, such as Food and Wood, are mostly both meant.
is_slip(_, Text, Other) :- edits(Text, Other, 0), !, atom_length(Text, Length), Length > 1.
is_slip(Sort, Text, Other) :-
    edits(Text, Other, 1),
    atom_length(Text, Length), atom_length(Other, OtherLength),
    Longer is max(Length, OtherLength),
    ( Sort == entry -> Longer >= 3 ; Longer >= 4 ),
    (   Length =:= OtherLength, sub_atom(Text, 1, _, 0, Rest), sub_atom(Other, 1, _, 0, Rest)
    ->  Sort == entry, Length >= 6
    ;   true
    ),
    \+ numbered_alike(Text, Other),
    \+ ( lettered(Text, Stem), lettered(Other, Stem) ),
    \+ has_ideograph(Text).

%   An ideograph is a whole word, so one edit gives another meaning.
has_ideograph(Text) :- atom_codes(Text, Codes), member(Code, Codes), Code >= 0x2E80, !.

%   As TeamA and team_b, or MaxX and MaxZ.
lettered(Text, Stem) :-
    sub_atom(Text, _, 1, 0, Last),
    atom_concat(Stem, Last, Text),
    ( upcase_atom(Last, Last) -> true ; member(Gap, ['_', ' ', '-']), sub_atom(Stem, _, 1, 0, Gap) ).

%   As Room1 and Room2, or Wall and Wall2.
numbered_alike(Text, Other) :- maplist(without_digits, [Text, Other], [Same, Same]).

without_digits(Text, Letters) :- atom_chars(Text, Characters), exclude(is_digit_character, Characters, Letters).

is_digit_character(Character) :- char_type(Character, digit).

%!  same_letters(+Text, +Other) is semidet.
same_letters(Text, Other) :- maplist(atom_chars, [Text, Other], Both), maplist(msort, Both, [Same, Same]).

%!  looks_mistyped(+Text, +Other) is semidet.
%   Judging by the two spellings alone, Text is a typo for Other rather than the reverse.
looks_mistyped(Text, Other) :-
    strangeness(Text, Own),
    strangeness(Other, Its),
    atom_length(Text, Length),
    atom_length(Other, OtherLength),
    % Each further letter can add a strange run, so a gap within the difference in length decides nothing.
    ( abs(Own - Its) =< abs(Length - OtherLength) -> is_common_slip(Text, Other) ; Own > Its ).

is_common_slip(Text, Other) :- is_padded(Text, Other), !.
is_common_slip(Text, Other) :-
    atom_length(Text, Length),
    atom_length(Other, Longer),
    Length < Longer,
    \+ is_padded(Other, Text).
%   Names are capitalised by custom, and a capital sorts first.
is_common_slip(Text, Other) :- edits(Text, Other, 0), Text @> Other.

%   Text is Other with a letter doubled, or as a plural.
is_padded(Text, Other) :- atom_concat(Other, s, Text), !.
is_padded(Text, Other) :-
    atom_chars(Text, Letters),
    append(Before, [Letter, Letter|After], Letters),
    append(Before, [Letter|After], Fewer),
    atom_chars(Other, Fewer), !.

%   A typo tends to bring letters together that no word has, as `Gpa` does. This counts the runs of two or three letters
%   that stand in none of the words at hand: the help in the tables, and the game's names.
strangeness(Name, Count) :-
    ( seen(_) -> true ; learn ),
    findall(Run, ( run(Name, Run), \+ seen(Run) ), Runs),
    length(Runs, Count).

learn :-
    findall(Word, ( sample_text(Text), text_word(Text, Word) ), Listed),
    sort(Listed, Words),
    findall(Run, ( member(Word, Words), word_run(Word, Run) ), All),
    sort(All, Runs),
    forall(member(Run, Runs), assertz(seen(Run))).

sample_text(Help) :-
    builtin(_, _, _, Help) ; field(_, _, _, Help) ; clause_type(_, _, _, _, _, Help) ; keyword(_, _, _, Help).
sample_text(Name) :- member(Sort, [class, short_template, technology]), game_name(Sort, Name).

text_word(Text, Word) :- split_string(Text, " _/.,;:'`", "", Words), member(Word, Words).

%   Those words are English, and say nothing of other letters.
run(Name, Run) :-
    text_word(Name, Word),
    word_run(Word, Run),
    atom_codes(Run, Codes),
    max_list(Codes, Highest),
    Highest < 128.

%   A space marks each end of the word.
word_run(Word, Run) :-
    string_lower(Word, Lower),
    atomic_list_concat([' ', Lower, ' '], Marked),
    member(Length, [2, 3]),
    sub_atom(Marked, _, Length, _, Run).
