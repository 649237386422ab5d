:- encoding(utf8).
:- module(editor_suggestions, [suggestions/5]).
:- use_module('../infer/cells').
:- use_module('../infer/flows').
:- use_module('../infer/solver').
:- use_module('../infer/values').
:- use_module('../resolve').
:- use_module('../tables/game_names').
:- use_module('../tables/vocabularies').
:- use_module(paths).

/** <module> The entries, keys and strings that inference finds for the cursor

The flows of the unfinished module are laid over its program's last solution. To inference the placeholder is a text
like any other, so the facts that have it say what it is looked up in, compared with or stored beside.

A row is [Text, Kind, Owner]: an `entry` of a belief or record, a `field` of a shape, a `key` of a belief, a `word`
of a vocabulary, or a `string` of the program.
*/

%!  suggestions(+ResolvedModule, +Link, +Store, +Offset, -Rows) is det.
suggestions(Module, Link, Store, Offset, Rows) :-
    path(Module, Offset, Path),
    maplist(add_missing_arguments, Path),
    flows(Module, Link, Flows),
    End is Offset + 1,
    Typed = text('?', place(Link, Offset, End)),
    % Inference passes over an assignment to a whole belief, which is how `Belief:Name|` starts a statement.
    ( Path = [_, belief(_, name(_, Name), _)|_] -> Facts = [key(Name, values([Typed]))|Flows] ; Facts = Flows ),
    setup_call_cleanup(extend(Store, Facts, Extended),
                       findall(Row, suggestion(Facts, Typed, Extended, Row), All),
                       free_store(Extended)),
    list_to_set(All, Rows).

%   Inference passes over a call with too few, and the later ones are yet to be typed.
add_missing_arguments(Node) :-
    (   Node = command(At, _, _, Written, _),
        expected_labels(Node, Labels),
        same_length(Labels, Arguments),
        append(Written, Missing, Arguments)
    ->  maplist(=(argument(At, none, broken(At))), Missing),
        setarg(4, Node, Arguments)
    ;   true
    ).

suggestion(Facts, Typed, Store, [Text, Kind, Owner]) :-
    member(Fact, Facts),
    wanted(Fact, Typed, Wanted),
    candidate(Wanted, Store, Value, Found),
    spelling(Value, Typed, Found, Text, Kind-Owner).

%   wanted(+Fact, +Typed, -Wanted)
wanted(use(_, Use), Typed, Wanted) :- wanted(Use, Typed, Wanted).
wanted(standard(Use), Typed, Wanted) :- wanted(Use, Typed, Wanted).
wanted(read(Holder, values([Typed])), Typed, entries(Holder)).
wanted(probe(Holder, values([Typed])), Typed, entries(Holder)).
wanted(write(Holder, values([Typed]), _), Typed, entries(Holder)).
wanted(write(Holder, Key, values([Typed])), Typed, strings(part(Holder, Key))).
wanted(update(Holder, Key, values([Typed])), Typed, strings(part(Holder, Key))).
wanted(contains(Holder, values([Typed])), Typed, strings(items(Holder))).
wanted(key(Name, values([Typed])), Typed, keys(Name)).
wanted(equal(values([Typed]), Other), Typed, strings(Other)).
wanted(equal(Other, values([Typed])), Typed, strings(Other)).
wanted(word(Sort, values([Typed])), Typed, strings(values([word(Sort)]))).
wanted(flow(Cell, values(Values)), Typed, Wanted) :- memberchk(Typed, Values), beside(Cell, Values, Wanted).

%   What is stored in a belief is likely to be what its namesakes hold.
beside(belief_keys(Name), _, keys(Name)).
beside(keys(belief(Name, _)), Written, unwritten(Written, entries(cell(beliefs(Name))))).
beside(entry(belief(Name, _), named(Entry)), _, strings(part(cell(beliefs(Name)), values([text(Entry, none)])))).
beside(argument(Callee, Position), _, strings(cell(argument(Callee, Position)))).
beside(variable(Link, From), _, strings(cell(variable(Link, From)))).

%   candidate(+Wanted, +Store, -Value, -Found)
candidate(strings(Source), Store, Value, string-'') :- values(Store, Source, Values), member(Value, Values).
candidate(keys(Name), Store, Value, key-Name) :- cell_values(Store, belief_keys(Name), Values), member(Value, Values).
candidate(unwritten(Written, Wanted), Store, text(Name, Place), Found) :-
    candidate(Wanted, Store, text(Name, Place), Found),
    \+ memberchk(text(Name, _), Written).
candidate(entries(Source), Store, Value, entry-Owner) :-
    holders(Store, Source, Holders),
    member(Holder, Holders),
    entry_names(Store, [Holder], Values),
    ( Holder = belief(Name, _) -> Owner = Name ; Owner = record ),
    member(Value, Values).

%   A key that nothing has made yet will likely get the entries of the others.
holders(Store, Source, Holders) :-
    values(Store, Source, Found),
    ( Found == [], Source = keyed(Name, _) -> cell_values(Store, beliefs(Name), Holders) ; Holders = Found ).

%   The last solution may hold the first letters of what is being typed, and texts that the parser made up.
spelling(text(Text, Place), text(_, place(Link, Offset, _)), Found, Text, Sort) :-
    Place \= place(Link, Offset, _),
    Place \= place(_, Same, Same),
    ( Place = field(Shape), Found = entry-_ -> Sort = field-Shape ; Sort = Found ).
spelling(word(Sort), _, _, Text, word-Noun) :-
    vocabulary(Sort, Noun, _),
    usual(Sort, Usual),
    word(Usual, Text),
    \+ ( memberchk(Sort, [unit, building]), game_name(template, Text) ).

%   Where a short name will do, the full names of every civilisation would bury it.
usual(any_technology, short_technology) :- !.
usual(any_type, Sort) :- !, member(Sort, [short_template, short_technology]).
usual(Sort, Sort).
