:- encoding(utf8).
:- module(inferred_misses, [misses/3, miss_warning/3]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module('../../spelling').
:- use_module('../../tables/fields').
:- use_module('../../tables/vocabularies').
:- use_module(matches).
:- use_module(miss_hints).
:- use_module(program).
:- use_module(typos).
:- use_module(wording).

/** <module> A text that is written where it is wanted, and that the other side can never have

matches.pl describes a match. strays.pl and words.pl look at the texts that come from further off.
*/

%!  misses(+Program, +Matches, -Misses) is det.
misses(Program, Matches, Misses) :- include(is_miss(Program), Matches, Misses).

is_miss(Program, Match) :-
    Match = match(_, _, How, true, [text(Text, _)], Offered),
    \+ can_be(Text, Offered),
    \+ is_open(Offered),
    ( How = entry(_) -> true ; \+ maplist(==(null), Offered) ),
    \+ is_unread(Program, Text),
    ( may_be_meant(Match, Program) -> once(( spelling(Offered, Right), is_slip(entry, Text, Right) )) ; true ).

%!  miss_warning(+Program, +Misses, -Warning) is nondet.
miss_warning(Program, Misses, Warning) :- member(Miss, Misses), once(warning(Program, Miss, Warning)).

warning(Program, Miss, Link-warning(Code, At, Message, Extras)) :-
    Miss = match(Link, _, How, _, [text(Text, Place)], Offered),
    is_checked(Program, Link),
    place_at(Place, _, At),
    complaint(How, Text, Offered, Code, Message),
    ( nearest(Text, Offered, Right), \+ are_both_words(Text, Right) -> Near = near(Right) ; Near = none ),
    miss_hint(Program, Miss, Near, Extras).

%   Two fields of one shape, such as Food and Wood, are no typos for each other.
are_both_words(Text, Other) :- field(Shape, Text, _, _), field(Shape, Other, _, _).

%   may_be_meant(+Miss, +Program): such a miss is common in right programs, so it takes a plain slip to warn of it.
%   The program allows for an entry that is not there.
may_be_meant(match(Link, _, entry(Holders), _, [text(Text, _)], _), Program) :-
    ( field(_, Text, _, _) -> true ; member(Holder, Holders), Holder \= shape(_) ),
    fact(Program, Link, expects_null(part(_, values([text(Text, _)])))).
%   Where a belief's keys name things, a program may well ask about, or forget, one that it has never heard of.
may_be_meant(match(Link, _, key(Name), _, Wanted, Offered), Program) :-
    Belief = keyed(Name, values(Wanted)),
    (   fact(Program, Link, asks(Belief))
    ;   keys_name_things(Program, Name, Wanted, Offered),
        ( fact(Program, Link, expects_null(Belief)) ; use(Program, Link, _, condition(Belief)) )
    ).
%   `!Template` gives null for a type that does not exist, and the module allows for that.
may_be_meant(match(Link, _, word(any_type), _, _, _), Program) :-
    fact(Program, Link, expects_null(cell(sense('Template')))).
%   A program that only gives orders, and never looks at a game, may have types of its own.
may_be_meant(match(_, _, word(Sort), _, [text(Text, _)], Offered), Program) :-
    memberchk(Sort, [unit, building, any_technology]),
    \+ looks_at_a_game(Program),
    \+ word(any_type, Text),
    \+ nearest(Text, Offered, _).
%   A setting that the author changes by hand, or a choice that no caller makes yet, is rightly compared with others.
may_be_meant(match(_, _, equal(Other), _, _, Offered), _) :-
    \+ no_word(Offered, '', _, _),
    ( is_parameter(Other) ; Other = items(_), memberchk(text(_, _), Offered) ; is_one_text(Offered) ).

%   There are several; or the belief is a bare fact, as `Has|Key` is, and its key is no mere filler such as `Me`.
keys_name_things(_, _, _, Offered) :- memberchk(text(_, _), Offered), \+ is_one_text(Offered), !.
keys_name_things(Program, Name, [text(Wanted, _)], [text(Made, _)|_]) :-
    \+ ( member(Filler, ['Me', 'Now']), memberchk(Filler, [Wanted, Made]) ),
    program_store(Program, Store),
    values(Store, items(cell(beliefs(Name))), []).

is_one_text(Values) :-
    exclude(==(null), Values, [text(Text, _)|Others]),
    forall(member(Other, Others), Other = text(Text, _)).

is_parameter(cell(parameter(_, _))).
is_parameter(name(Source)) :- is_parameter(Source).
is_parameter(key(Source)) :- is_parameter(Source).
is_parameter(items(Source)) :- is_parameter(Source).

complaint(entry(Holders), Text, _, 'unknown-entry', Message) :- no_entry(Holders, Text, Message).
complaint(key(Name), Text, _, 'unknown-key', "no known module makes a belief `~w` with the key `~w`"-[Name, Text]).
complaint(word(_), Text, Offered, Code, Message) :- no_word(Offered, Text, Code, Message).
complaint(equal(Other), Text, Offered, Code, Message) :-
    Other \= values([_]),
    (   no_word(Offered, Text, Code, Message)
    ->  true
    ;   quoted(Text, Quoted),
        Code = 'impossible-comparison',
        Message = "the other side is never ~w"-[Quoted]
    ).

no_entry(Holders, Text, "~w has no field `~w`"-[Noun, Text]) :-
    forall(member(Holder, Holders), Holder = shape(_)), !,
    (   Holders = [_, _|_], forall(member(shape(Shape), Holders), entity_shape(Shape))
    ->  described([shape(entity)], Noun)
    ;   described(Holders, Noun)
    ).
no_entry(Holders, Text, "no known module gives the belief `~w` an entry `~w`"-[Shown, Text]) :-
    Holders = [belief(Name, _)|_],
    forall(member(Holder, Holders), Holder = belief(Name, _)), !,
    (   Holders = [belief(_, named(Key))], plain_word(Key)
    ->  atomic_list_concat([Name, Key], '|', Shown)
    ;   Shown = Name
    ).
no_entry(_, Text, "no known module gives this value an entry `~w`"-[Text]).
