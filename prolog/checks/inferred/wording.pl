:- encoding(utf8).
:- module(inferred_wording, [described/2, kinds_text/2, with_article/2, listed/3, no_word/4, respelling/3,
                             origin_labels/3, text_labels/4, place_at/3]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module('../../spelling').
:- use_module('../../tables/vocabularies').
:- use_module('../../tables/fields').
:- use_module(matches).

/** <module> Inferred values in a message's words, and labels on where they were made */

most_listed(24).
most_labels(2).

%!  described(+Values, -Text) is det.
%   Text is like "an entity or a list".
described(Values, Text) :-
    exclude(==(null), Values, Present),
    maplist(noun, Present, Nouns),
    list_to_set(Nouns, Distinct),
    ( Distinct = [_, _, _|_] -> maplist(value_kind, Present, Kinds), kinds_text(Kinds, Text) ; joined(Distinct, Text) ).

noun(shape(Shape), Noun) :- !, shape_noun(Shape, Noun).
noun(belief(Name, _), Noun) :- !, format(string(Noun), "a belief `~w`", [Name]).
noun(list_of(belief(Name)), Noun) :- !, format(string(Noun), "the list of all beliefs `~w`", [Name]).
noun(list_of(Shape), "a list of entities") :- entity_shape(Shape), !.
noun(list_of(agent(_)), "a list of ids") :- !.
noun(boolean, "a boolean") :- !.
noun(Value, Noun) :- value_kind(Value, Kind), with_article(Kind, Noun).

shape_noun(ally, "an allied entity") :- !.
shape_noun(enemy, "an enemy entity") :- !.
shape_noun(player, "the player") :- !.
shape_noun(map, "the map") :- !.
shape_noun(resources, "a record of resources") :- !.
shape_noun(Shape, Noun) :- memberchk(Shape, [prices, damage, healing]), !, format(string(Noun), "a record of ~w", [Shape]).
shape_noun(upgrade, "an upgrade") :- !.
shape_noun(numbers_by(_), "a record of rates") :- !.
shape_noun(Shape, Noun) :- with_article(Shape, Noun).

with_article(Noun, Text) :-
    sub_atom(Noun, 0, 1, _, First),
    ( sub_atom(aeio, _, _, _, First) -> Article = an ; Article = a ),
    format(string(Text), "~w ~w", [Article, Noun]).

%!  kinds_text(+Kinds, -Text) is det.
kinds_text(Kinds, Text) :- list_to_set(Kinds, Distinct), maplist(with_article, Distinct, Nouns), joined(Nouns, Text).

joined([Only], Only) :- !.
joined(Nouns, Text) :-
    once(append(Most, [Last], Nouns)),
    atomic_list_concat(Most, ', ', Joined),
    format(string(Text), "~w or ~w", [Joined, Last]).

%!  listed(+Values, +Conjunction, -Text) is semidet.
%   The texts that the values can be, if they are few enough to show.
listed(Values, Conjunction, Text) :-
    most_listed(Most),
    TooMany is Most + 1,
    each_text_once(Values, Once),
    once(findnsols(TooMany, Word, spelling(Once, Word), Words)),
    length(Words, Count),
    between(1, Most, Count),
    in_words(Words, Conjunction, Text).

%!  no_word(+Values, +Text, -Code, -Message) is semidet.
%   Says that the text is none of the values, if those are the words of a vocabulary.
no_word(Values, Text, Code, Message) :-
    exclude(==(null), Values, Words),
    ( Words = [word(Sort)] -> true ; Words == [word(technology), word(template)], Sort = full_type ),
    vocabulary(Sort, Noun, Origin),
    ( Origin == game -> Code = 'unknown-name' ; Code = 'impossible-comparison' ),
    quoted(Text, Quoted),
    (   memberchk(Sort, [template, technology, full_type])
    ->  Message = "no ~w has the full name ~w"-[Noun, Quoted]
    ;   Message = "there is no ~w ~w"-[Noun, Quoted]
    ).

%!  place_at(+Place, -Link, -At) is semidet.
place_at(place(Link, From, To), Link, at(From, To, 0)).

%!  respelling(+Wrong, +Right, -Extras) is det.
%   A hint and a fix that put the text Right in place of the value Wrong, in quotes if that has them.
respelling(text(Wrong, Place), Right, Extras) :-
    place_at(Place, _, At),
    At = at(From, To, _),
    (   atom_length(Wrong, Length), To - From > Length
    ->  quoted(Right, Written), suggestion(Written, At, Extras)
    ;   plain_word(Right)
    ->  suggestion(Right, At, Extras)
    ;   quoted(Right, Written), Extras = [hint("did you mean `~w`?"-[Written])]
    ).

%!  text_labels(+Text, +Values, +Words, -Labels) is det.
%   A label on the first place where one of the values spells the text.
text_labels(Text, Values, Words, [label(Place, Words)]) :-
    Place = place(_, _, _),
    memberchk(text(Text, Place), Values), !.
text_labels(_, _, _, []).

%!  origin_labels(+Store, +Values, -Labels) is det.
%   Labels on where the first few of the values were made.
origin_labels(Store, Values, Labels) :-
    findall(label(Place, Words), ( member(Value, Values), once(origin(Value, Store, Place, Words)) ), All),
    list_to_set(All, Distinct),
    most_labels(Most),
    ( length(Labels, Most), append(Labels, _, Distinct) -> true ; Labels = Distinct ).

origin(record(Place), _, Opening, "the record is made here") :- opening(Place, Opening).
origin(list(Place), _, Opening, "the list is made here") :- opening(Place, Opening).
origin(text(_, Place), _, Place, "the string is written here") :- Place = place(_, _, _).
origin(belief(Name, Slot), Store, Place, "the belief is made here") :-
    Place = place(_, _, _),
    (   Slot = named(Key)
    ->  values(Store, cell(key(belief(Name, Slot))), Texts), memberchk(text(Key, Place), Texts)
    ;   values(Store, cell(name(Name)), Texts), memberchk(text(_, Place), Texts)
    ).

%   A record may run over many lines.
opening(place(Link, From, _), place(Link, From, To)) :- To is From + 1.
