:- encoding(utf8).
:- module(inferred_matches, [matches/2, meetings/2, is_open/1, can_be/2, spelling/2, each_text_once/2, nearest/3]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module('../../spelling').
:- use_module('../../tables/vocabularies').
:- use_module(program).

/** <module> The places where two sides must spell the same text

Reading an entry, naming a key, comparing two strings and naming a class are alike: one side wants a text, and the other
offers some. A typo on either side makes them miss each other, and nothing faults.

    match(Link, At, How, Literal, Wanted, Offered)

    How         entry(Holders), key(Name), equal(Source), word(Sort) or agents; `probe` if a miss may well be meant
    Literal     `true` if the wanted text is written there and then
    Wanted and Offered are sets of values.
*/

%!  matches(+Program, -Matches) is det.
matches(Program, Matches) :-
    program_store(Program, Store),
    findall(match(Link, At, How, Literal, Wanted, Offered),
            ( use(Program, Link, At, Use),
              sides(Use, Program, Store, How, Source, Offered),
              values(Store, Source, Wanted),
              ( Source = values([text(_, _)]) -> Literal = true ; Literal = false ) ),
            Matches).

%!  meetings(+Matches, -Meetings) is det.
%   Each is meeting(Sort, Wanted, Offered): all the matches whose How has that name, and that have the same offer.
%   A table of settings is read in hundreds of places, and need be looked at only once.
meetings(Matches, Meetings) :-
    map_list_to_pairs(meeting_key, Matches, Pairs),
    grouped(Pairs, Groups),
    maplist(meeting, Groups, Meetings).

%   Long offers are slow to compare, so a digest stands for each.
meeting_key(match(_, _, How, _, _, Offered), Sort-Digest) :- functor(How, Sort, _), variant_sha1(Offered, Digest).

meeting((Sort-_)-Matches, meeting(Sort, Wanted, Offered)) :-
    Matches = [match(_, _, _, _, _, Offered)|_],
    maplist(arg(5), Matches, Sets),
    append(Sets, All),
    sort(All, Wanted).

sides(read(Holder, Key), _, Store, entry(Holders), Key, Offered) :- names(Store, Holder, Holders, Offered).
sides(probe(Holder, Key), _, Store, probe, Key, Offered) :- names(Store, Holder, _, Offered).
sides(key(Name, Key), _, Store, key(Name), Key, Offered) :- values(Store, cell(belief_keys(Name)), Offered).
sides(equal(Left, Right), _, Store, equal(Other), Source, Offered) :-
    ( Right = values([text(_, _)]) -> Source = Right, Other = Left ; Source = Left, Other = Right ),
    values(Store, Other, Offered).
sides(contains(Holder, Item), _, Store, How, Item, Offered) :-
    values(Store, Holder, Holders),
    (   of_kinds([string], Holders, [_|_])
    ->  How = probe, Offered = [string]
    ;   values(Store, items(values(Holders)), Offered),
        ( of_kinds([list], Holders, Holders) -> How = equal(items(Holder)) ; How = probe )
    ).
sides(place(_, Holder), _, Store, probe, values(Read), Offered) :-
    Read = [text('Position', innate), text('X', innate), text('Z', innate)],
    names(Store, Holder, _, Offered).
sides(shown(Source), _, _, probe, Source, [string]).
sides(shown(Holder), _, Store, probe, values([string]), Offered) :- names(Store, Holder, _, Offered).
sides(word(Sort, Source), _, _, word(Sort), Source, [word(Sort)]).
sides(agents(Source), Program, _, agents, Source, Offered) :-
    findall(text(Name, innate), module_name(Program, _, Name), Names),
    sort(Names, Offered).

%   A list has no names, and a step into one is for the check of kinds.
names(Store, Holder, Holders, Names) :-
    values(Store, Holder, Values),
    of_kinds([record, belief, any], Values, Holders),
    Holders \== [],
    entry_names(Store, Holders, Names).

%!  is_open(+Values) is semidet.
%   It may be any text.
is_open(Values) :- ( memberchk(any, Values) -> true ; memberchk(string, Values) ).

%!  can_be(+Text, +Values) is semidet.
%   One of the values is this text, or a vocabulary that has it.
can_be(Text, Values) :- memberchk(text(Text, _), Values), !.
can_be(Text, Values) :- member(word(Sort), Values), word(Sort, Text), !.

%!  spelling(+Values, -Text) is nondet.
spelling(Values, Text) :- member(Value, Values), ( Value = text(Text, _) ; Value = word(Sort), word(Sort, Text) ).

%!  each_text_once(+Values, -Once) is det.
%   Keeps only the first place of each text.
each_text_once([], []).
each_text_once([text(Text, Place), text(Text, _)|Values], Once) :- !, each_text_once([text(Text, Place)|Values], Once).
each_text_once([Value|Values], [Value|Once]) :- each_text_once(Values, Once).

%!  nearest(+Text, +Values, -Right) is semidet.
%   Of the texts that the values can be, Right is likely to be the one that was meant.
nearest(Text, Values, Right) :- atom_concat(Text, '_b', Right), can_be(Right, Values), !.    % a unit's basic rank
nearest(Text, Values, Right) :- closest(Text, spelling(Values), Right), !.
%   closest/3 allows no edit in a text of two letters.
nearest(Text, Values, Right) :-
    member(text(Right, _), Values),
    atom_length(Right, Length),
    Length >= 3,
    edits(Text, Right, 1), !.
