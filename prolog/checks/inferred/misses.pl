:- encoding(utf8).
:- module(inferred_misses, [is_miss/1, miss_warning/3, word_code/2]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module('../../spelling').
:- use_module('../../tables/fields').
:- use_module('../../tables/vocabularies').
:- use_module(matches).
:- use_module(program).
:- use_module(wording).

/** <module> A text that is written where it is wanted, and that the other side can never have

matches.pl describes a match. strays.pl looks at the texts that come from further off.
*/

%!  is_miss(+Match) is semidet.
is_miss(match(_, _, How, true, [text(Text, _)], Offered)) :-
    \+ can_be(Text, Offered),
    \+ is_open(Offered),
    ( How = entry(_) -> true ; \+ maplist(==(null), Offered) ).

%!  miss_warning(+Program, +Miss, -Warning) is semidet.
miss_warning(Program, match(Link, StepAt, How, _, [Wanted], Offered), Link-warning(Code, At, Message, Extras)) :-
    is_checked(Program, Link),
    Wanted = text(Text, Place),
    \+ is_unread(Program, Text),
    place_at(Place, _, At),
    ( nearest(Text, Offered, Right) -> Near = near(Right) ; Near = none ),
    \+ ( Near == none, may_be_meant(How, Program, Link, Wanted, Offered) ),
    complaint(How, Text, Offered, Near, Code, Message),
    program_store(Program, Store),
    (   How = entry(Holders), wrong_holder(Store, Holders, Wanted, StepAt, Extras)
    ->  true
    ;   Near = near(Right)
    ->  respelling(Wanted, Right, Mend),
        text_labels(Right, Offered, "`~w` is made here"-[Right], Labels),
        append(Mend, Labels, Extras)
    ;   advice(How, Program, Text, Offered, Extras)
    ).

%   Where a belief's keys name things, a program may well ask about, or forget, one that it has never heard of.
may_be_meant(key(Name), Program, Link, Wanted, Offered) :-
    fact(Program, Link, expects_null(keyed(Name, values([Wanted])))),
    member(text(One, _), Offered), member(text(Another, _), Offered), One \== Another, !.
may_be_meant(key(Name), Program, Link, Wanted, _) :- fact(Program, Link, asks(keyed(Name, values([Wanted])))), !.
%   A program that only gives orders, and never looks at a game, may have types of its own.
may_be_meant(word(Sort), Program, _, _, _) :-
    memberchk(Sort, [any_template, any_technology]),
    \+ is_bot(Program),
    \+ ( fact(Program, _, otherwise(Cell)), ( Cell = sense(_) ; Cell = state(Name), Name \== 'Turn' ) ).

%   Names of one or two letters are too short for closest/3, unless they are all but the same.
nearest(Text, Offered, Right) :- closest(Text, spelling(Offered), Right), !.
nearest(Text, Offered, Right) :- member(text(Right, _), Offered), atom_length(Right, Length), Length >= 3, edits(Text, Right, 1), !.

complaint(entry(Holders), Text, _, _, 'unknown-entry', Message) :- no_entry(Holders, Text, Message).
complaint(key(Name), Text, _, _, 'unknown-key', "no known module makes a belief `~w` with the key `~w`"-[Name, Text]).
complaint(word(Sort), Text, _, _, Code, Message) :- no_word([word(Sort)], Text, Code, Message).
complaint(equal(Other), Text, Offered, Near, Code, Message) :-
    Other \= values([_]),
    (   no_word(Offered, Text, Code, Message)
    ->  true
    ;   ( Near == none -> \+ may_be_a_setting(Other, Offered) ; true ),
        Code = 'impossible-comparison',
        quoted(Text, Quoted),
        Message = "the other side is never ~w"-[Quoted]
    ).

no_entry([shape(Shape)|Others], Text, "~w has no field `~w`"-[Noun, Text]) :- \+ ( member(Other, Others), Other \= shape(_) ), !,
    ( Others == [shape(entity)] -> shape_noun(entity, Noun) ; Others == [] -> shape_noun(Shape, Noun) ; Noun = "this record of the world" ).
no_entry([belief(Name, Slot)|Others], Text, "no known module gives the belief `~w` an entry `~w`"-[Shown, Text]) :-
    \+ ( member(Other, Others), Other \= belief(Name, _) ), !,
    ( Others == [], Slot = named(Key), plain_word(Key) -> format(string(Shown), "~w|~w", [Name, Key]) ; Shown = Name ).
no_entry(_, Text, "no known module gives this value an entry `~w`"-[Text]).

no_word(Offered, Text, Code, "there is no ~w ~w"-[Noun, Quoted]) :-
    exclude(==(null), Offered, Words),
    (   Words = [word(Sort)]
    ->  vocabulary(Sort, Noun, _)
    ;   Words == [word(technology), word(template)], Sort = any_type, Noun = "template or technology with the full name"
    ),
    word_code(Sort, Code),
    quoted(Text, Quoted).

%!  word_code(+Sort, -Code) is det.
word_code(Sort, Code) :- ( vocabulary(Sort, _, game) -> Code = 'unknown-name' ; Code = 'impossible-comparison' ).

%   A value that the author sets by hand, or a choice that no caller makes yet, is rightly compared with other texts.
may_be_a_setting(Source, _) :- is_parameter(Source), !.
may_be_a_setting(_, Offered) :- exclude(==(null), Offered, [text(Text, _)|Others]), maplist(spells(Text), Others).

spells(Text, text(Text, _)).

is_parameter(cell(parameter(_, _))).
is_parameter(name(Source)) :- is_parameter(Source).
is_parameter(key(Source)) :- is_parameter(Source).
is_parameter(items(Source)) :- is_parameter(Source).

%   The name is right, but for another holder.
wrong_holder(Store, Holders, text(Text, place(_, From, To)), StepAt, [hint("its position has that: `|Position|~w`"-[Text])|Fixes]) :-
    field(position, Text, _, _),
    values(Store, part(values(Holders), values([text('Position', innate)])), [_|_]), !,
    ( To - From =:= 1, StepAt = at(_, To, _) -> Fixes = [fix(at(From, From, 0), "Position|")] ; Fixes = [] ).
wrong_holder(_, Holders, text(Text, _), _, [hint("an agent sees that only of its player's own entities")]) :-
    memberchk(shape(enemy), Holders),
    private_field(Text), !.
wrong_holder(_, Holders, text(Text, _), _, [hint("a belief's ~w is a property: write `.~w`"-[Property, Property])]) :-
    memberchk(belief(_, _), Holders),
    downcase_atom(Text, Property),
    memberchk(Property, [key, source]), !.
wrong_holder(Store, [belief(Name, named(_))], text(Text, _), _, [hint("`~w|~w` has it"-[Name, Key])|Labels]) :-
    values(Store, cell(beliefs(Name)), Beliefs),
    member(belief(Name, named(Key)), Beliefs),
    entry_names(Store, [belief(Name, named(Key))], Names),
    memberchk(text(Text, _), Names), !,
    text_labels(Text, Names, "it is made here", Labels).

advice(entry(Holders), Program, _, Offered, [hint("~w~w"-[Has, Host])|Labels]) :-
    ( listed(Offered, and, Names) -> format(string(Has), "it has ~w", [Names]) ; Has = "what is not there reads as null" ),
    host_hint(Holders, Program, Host),
    program_store(Program, Store),
    origin_labels(Store, Holders, Labels).
advice(key(Name), Program, _, Offered, [hint("~w~w"-[Has, Host])|Labels]) :-
    (   listed(Offered, and, Keys)
    ->  format(string(Has), "its keys are ~w", [Keys])
    ;   described(Offered, Kinds), format(string(Has), "its key is always ~w", [Kinds])
    ),
    host_hint([belief(Name, computed)], Program, Host),
    program_store(Program, Store),
    origin_labels(Store, [belief(Name, computed)], Labels).
advice(word(Sort), Program, Text, Offered, Extras) :- advice(equal(Sort), Program, Text, Offered, Extras).
advice(equal(_), Program, Text, Offered, [hint(Hint)|Labels]) :-
    (   atom_concat(/, Text, Ending), spelling(Offered, Full), sub_atom(Full, _, _, 0, Ending)
    ->  Hint = "a record holds the full name, such as '~w'"-[Full]
    ;   listed(Offered, or, Texts)
    ->  Hint = "it can be ~w"-[Texts]
    ;   memberchk(word(_), Offered)
    ->  Hint = "the checker knows the names of every civilisation of 0 A.D., but not those of a mod"
    ;   described(Offered, Kinds), Hint = "it is always ~w"-[Kinds]
    ),
    program_store(Program, Store),
    origin_labels(Store, Offered, Labels).

%   A bot has no host.
host_hint(Holders, Program, Hint) :-
    (   is_bot(Program)
    ->  Hint = ""
    ;   memberchk(belief(Name, _), Holders)
    ->  format(string(Hint), "; if a host program tells this belief, put `beliefs = [\"~w\"]` under [host] in botalk.toml", [Name])
    ;   memberchk(shape(_), Holders)
    ->  Hint = "; if your own world gives this, name its `states` under [host] in botalk.toml"
    ;   Hint = ""
    ).
