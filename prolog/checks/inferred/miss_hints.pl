:- encoding(utf8).
:- module(inferred_miss_hints, [miss_hint/4, word_hint/3]).
:- use_module('../../infer/values').
:- use_module('../../spelling').
:- use_module('../../tables/fields').
:- use_module('../../tables/vocabularies').
:- use_module(matches).
:- use_module(program).
:- use_module(wording).

/** <module> What to do about a text that the other side can never have */

%!  miss_hint(+Program, +Miss, +Near, -Extras) is det.
%   Near is near(Text) if the other side has a text that is spelled much the same, and else `none`.
miss_hint(Program, Miss, _, Extras) :- program_store(Program, Store), wrong_holder(Miss, Store, Extras), !.
miss_hint(_, match(_, _, _, _, [Wanted], Offered), near(Right), Extras) :- !,
    respelling(Wanted, Right, Mend),
    text_labels(Right, Offered, "`~w` is made here"-[Right], Labels),
    append(Mend, Labels, Extras).
miss_hint(Program, match(_, _, How, _, [text(Text, _)], Offered), none, [hint("~w~w"-[Choices, Host])|Labels]) :-
    choices(How, Text, Offered, Choices),
    ( How = entry(Made) -> true ; How = key(Name) -> Made = [belief(Name, computed)] ; Made = Offered ),
    host_hint(Made, Program, Host),
    program_store(Program, Store),
    origin_labels(Store, Made, Labels).

%   The name is right, but for another holder.
wrong_holder(match(_, _, entry(Holders), _, [text(Text, _)], _), _, [hint(Hint)]) :-
    (   public_shape(_, Shape), memberchk(shape(Shape), Holders), private_field(Text)
    ->  Hint = "an agent sees that only of its player's own entities"
    ;   memberchk(belief(_, _), Holders), downcase_atom(Text, Property), memberchk(Property, [key, source])
    ->  Hint = "a belief's ~w is a property: write `.~w`"-[Property, Property]
    ).
wrong_holder(match(_, at(_, End, _), entry(Holders), _, [text(Text, place(_, From, To))], Names), Store, Extras) :-
    findall(Inner,
            ( member(text(Inner, _), Names), plain_word(Inner), has_within(Store, Holders, Inner, Text) ),
            Listed),
    sort(Listed, [Inner]),
    Hint = hint("its `~w` has that: `|~w|~w`"-[Inner, Inner, Text]),
    ( To == End -> Extras = [Hint, fix(at(From, From, 0), "~w|"-[Inner])] ; Extras = [Hint] ).
wrong_holder(match(_, _, How, _, [text(Text, _)], _), Store, [hint(Hint)|Labels]) :-
    ( How = entry([belief(Name, named(_))]), Lead = "" ; How = key(Name), Lead = "the key comes first: " ),
    values(Store, cell(beliefs(Name)), Beliefs),
    member(belief(Name, named(Key)), Beliefs),
    entry_names(Store, [belief(Name, named(Key))], Names),
    memberchk(text(Text, _), Names),
    Hint = "~w`~w|~w` has an entry `~w`"-[Lead, Name, Key, Text],
    text_labels(Text, Names, "it is made here", Labels).

has_within(Store, Holders, Inner, Text) :-
    values(Store, part(values(Holders), values([text(Inner, innate)])), Parts),
    entry_names(Store, Parts, Names),
    memberchk(text(Text, _), Names).

choices(entry(_), _, Offered, Choices) :-
    (   listed(Offered, and, Names)
    ->  string_concat("it has ", Names, Choices)
    ;   Choices = "what is not there reads as null"
    ).
choices(key(_), _, Offered, Choices) :-
    ( forall(member(Key, Offered), Key = text(_, _)), listed(Offered, or, Keys) -> true ; described(Offered, Keys) ),
    string_concat("its key is always ", Keys, Choices).
choices(How, Text, Offered, Choices) :- ( How = word(_) ; How = equal(_) ), word_hint(Text, Offered, Choices).

%!  word_hint(+Text, +Offered, -Hint) is det.
word_hint(Text, Offered, Hint) :-
    (   atom_concat(/, Text, Ending), spelling(Offered, Full), sub_atom(Full, _, _, 0, Ending)
    ->  format(string(Hint), "a record holds the full name, such as '~w'", [Full])
    ;   listed(Offered, or, Texts)
    ->  format(string(Hint), "it can be ~w", [Texts])
    ;   \+ memberchk(word(_), Offered)
    ->  described(Offered, Kinds), format(string(Hint), "it is always ~w", [Kinds])
    ;   member(Sort, [class, building, unit, any_technology, phase, resource, event]), word(Sort, Text)
    ->  vocabulary(Sort, Noun, _), with_article(Noun, Phrase), format(string(Hint), "that is ~w", [Phrase])
    ;   Hint = "the checker knows the names of every civilisation of 0 A.D., but not those of a mod"
    ).

%   A bot has no host.
host_hint(Made, Program, Hint) :-
    (   is_bot(Program)
    ->  Hint = ""
    ;   memberchk(belief(Name, _), Made)
    ->  format(string(Hint),
               "; if a host program tells this belief, put `beliefs = [\"~w\"]` under [host] in botalk.toml", [Name])
    ;   memberchk(shape(_), Made)
    ->  Hint = "; for a world of your own, list its Gamestate names as `states` under [host] in botalk.toml"
    ;   Hint = ""
    ).
