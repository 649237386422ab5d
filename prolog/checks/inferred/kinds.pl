:- encoding(utf8).
:- module(inferred_kinds, [kind_warning/3, known/4, is_tested/4]).
:- use_module('../../infer/values').
:- use_module(kind_hints).
:- use_module(mixing).
:- use_module(program).
:- use_module(wording).

/** <module> Arguments and operands of a kind that must fault, or must give null

A warning needs every value that can get there to be wrong. Null counts for neither side.
*/

%!  kind_warning(+Program, +Mixing, -Warning) is nondet.
kind_warning(Program, Mixing, Link-warning('wrong-kind', At, Message, Extras)) :-
    program_store(Program, Store),
    checked_use(Program, Link, UseAt, Use),
    wrong(Use, UseAt, Store, At, Culprit, Message),
    Culprit = culprit(Taker, _, _, Source, Values),
    \+ is_tested(Program, Link, Source, Values),
    \+ ( needs_number(Use, Store, Source), maplist(is_quoted_number(Program, Mixing), Values) ),
    kind_hint(Store, Culprit, Mend),
    (   Taker = key_of(Name)
    ->  origin_labels(Store, [belief(Name, computed)], Labels)
    ;   Source = values(_)
    ->  Labels = []
    ;   origin_labels(Store, Values, Labels)
    ),
    append(Mend, Labels, Extras).
%   A number in quotes is blamed where it is written, even if other values that get to the same place are right.
kind_warning(Program, Mixing, Link-warning('wrong-kind', At, "this is a string, but it is used as a number", Extras)) :-
    program_store(Program, Store),
    once(( fact(Program, _, spells(Spelled)), spells_number(Spelled) )),
    use(Program, User, at(From, To, _), Use),
    needs_number(Use, Store, Source),
    values(Store, Source, Values),
    member(Value, Values),
    is_quoted_number(Program, Mixing, Value),
    \+ is_tested(Program, User, Source, Values),
    Value = text(Text, Place),
    place_at(Place, Link, At),
    ( Source = values(_) -> Labels = [] ; Labels = [label(place(User, From, To), "it is used here")] ),
    Extras = [hint("leave out the quotes"), fix(At, Text)|Labels].

needs_number(takes(_, [number], Source), _, Source).
needs_number(operands(Op, _-Left, _-Right), Store, Source) :-
    Op \== (+),
    select(Source, [Left, Right], [Other]),
    known(Store, Other, _, [number]).

%   One that `!Number` reads is meant to be text.
is_quoted_number(Program, Mixing, text(Text, Place)) :-
    spells_number(Text),
    \+ mixed(Mixing, text(Text, Place), _),
    place_at(Place, Link, _),
    is_checked(Program, Link),
    program_store(Program, Store),
    \+ ( use(Program, _, _, takes(argument('Number', _), _, Source)),
         values(Store, Source, Read),
         memberchk(text(Text, Place), Read) ).

spells_number(Text) :- atom_codes(Text, Codes), phrase(decimal, Codes).

decimal --> ( "-" -> [] ; [] ), digits, ( "." -> digits ; [] ).

digits --> [Code], { between(0'0, 0'9, Code) }, ( digits -> [] ; [] ).

%!  is_tested(+Program, +Link, +Source, +Values) is semidet.
%   A module that asks for the kind of a value expects kinds that this program may never bring.
is_tested(Program, Link, Source, Values) :-
    Source \= values(_),
    program_store(Program, Store),
    fact(Program, Link, tests_kind(Tested)),
    values(Store, Tested, Theirs),
    ord_subset(Values, Theirs), !.

%!  known(+Store, +Source, -Values, ?Kinds) is semidet.
%   The source gives something besides null, and nothing unknown.
known(Store, Source, Values, Kinds) :-
    values(Store, Source, All),
    All \= [any|_],
    exclude(==(null), All, Values),
    Values \== [],
    maplist(value_kind, Values, Listed),
    sort(Listed, Kinds).

share(These, Those) :- member(Kind, These), memberchk(Kind, Those), !.

%   wrong(+Use, +UseAt, +Store, -At, -Culprit, -Message): kind_hints.pl describes the culprit.
wrong(takes(Taker, Wanted, Source), At, Store, At, culprit(Taker, Wanted, At, Source, Values), Message) :-
    known(Store, Source, Values, Kinds),
    \+ share(Kinds, Wanted),
    described(Values, Found),
    kinds_text(Wanted, Needed),
    needs(Taker, Needed, Found, Message).
wrong(operands(Op, _-Left, _-Right), At, Store, At, culprit(word(Op), [number], At, Source, Values), Message) :-
    known(Store, Left, These, TheseKinds),
    known(Store, Right, Those, ThoseKinds),
    \+ ( member(This, TheseKinds), member(That, ThoseKinds), suits(Op, This, That) ),
    ( TheseKinds == [number] -> Source-Values = Right-Those ; Source-Values = Left-These ),
    maplist(described, [These, Those], Nouns),
    ( Op == (+) -> Message = "`+` cannot add ~w and ~w"-Nouns ; Message = "`~w` cannot compare ~w with ~w"-[Op|Nouns] ).
wrong(operands(Op, Left, Right), _, Store, At, Culprit, Message) :-
    Op \== (+),
    select(OwnAt-Source, [Left, Right], [_-Other]),
    \+ known(Store, Other, _, _),
    wrong(takes(word(Op), [number, string], Source), OwnAt, Store, At, Culprit, Message).
%   A string that is written out is for misses.pl. A parameter may rightly be compared with what no caller passes.
wrong(equal(Left, Right), At, Store, At, Culprit, "~w never equals ~w"-Nouns) :-
    \+ ( member(Source, [Left, Right]), Source = values([text(_, _)]) ),
    \+ ( select(values(_), [Left, Right], [Other]), ( Other = values(_) ; Other = cell(parameter(_, _)) ) ),
    apart(Store, Left, Right, At, Culprit, Nouns).
wrong(contains(Holder, Item), At, Store, At, Culprit, "this looks for ~w, but each item or key is ~w"-Nouns) :-
    Item \= values([text(_, _)]),
    known(Store, Holder, _, Kinds),
    \+ memberchk(string, Kinds),
    apart(Store, Item, items(Holder), At, Culprit, Nouns).
wrong(read(Holder, Key), At, Store, At, culprit(key_in, [], At, Key, Values), Message) :-
    Key \= values([text(_, _)]),
    known(Store, Holder, Holders, HolderKinds),
    known(Store, Key, Values, Kinds),
    (   HolderKinds == [list]
    ->  Kinds == [string],
        Message = "an index into a list needs a number, not a string"
    ;   \+ memberchk(list, HolderKinds),
        entry_names(Store, Holders, Names),
        described(Holders, Noun),
        other_keys(Store, Kinds, Names, Noun, Message)
    ).
wrong(key(Name, Key), At, Store, At, culprit(key_of(Name), [], At, Key, Values), Message) :-
    Key \= values([text(_, _)]),
    known(Store, Key, Values, Kinds),
    values(Store, cell(belief_keys(Name)), Keys),
    format(string(Noun), "`~w`", [Name]),
    other_keys(Store, Kinds, Keys, Noun, Message).
wrong(place(Command, Source), At, Store, At, culprit(place, [], At, Source, Values), Message) :-
    known(Store, Source, Values, Kinds),
    share(Kinds, [record, belief]),
    entry_names(Store, Values, Names),
    \+ ( member(Name, Names), ( Name = text(Text, _) -> memberchk(Text, ['X', 'Position']) ; Name \== number ) ),
    described(Values, Found),
    Message = "`!~w` needs a position or an entity, but ~w has no position"-[Command, Found].

suits(_, number, number).
suits(_, string, string).
suits(+, string, _).
suits(+, _, string).
suits(+, list, list).

apart(Store, Left, Right, At, culprit(equal, [], At, Source, Values), Nouns) :-
    known(Store, Left, These, TheseKinds),
    known(Store, Right, Those, ThoseKinds),
    \+ share(TheseKinds, ThoseKinds),
    ( TheseKinds == [number] -> Source-Values = Right-Those ; Source-Values = Left-These ),
    maplist(described, [These, Those], Nouns).

other_keys(Store, Kinds, Keys, Noun, "this key is ~w, but each key of ~w is ~w"-[Found, Noun, Offered]) :-
    share(Kinds, [number, string]),
    known(Store, values(Keys), _, KeyKinds),
    share(KeyKinds, [number, string]),
    \+ share(Kinds, KeyKinds),
    maplist(kinds_text, [Kinds, KeyKinds], [Found, Offered]).

needs(argument(Command, Label), Needed, Found, "`!~w` needs ~w for '~w', not ~w"-[Command, Needed, Label, Found]).
needs(items(Command, Label), Needed, Found,
      "`!~w` needs ~w for each item of '~w', not ~w"-[Command, Needed, Label, Found]).
needs(word(Word), Needed, Found, "`~w` needs ~w, not ~w"-[Word, Needed, Found]).
needs(key, Needed, Found, "a key or an index must be ~w, not ~w"-[Needed, Found]).
needs(data, Needed, Found, "a belief's data must be ~w, not ~w"-[Needed, Found]).
needs(receiver, _, Found, "a receiver must be an id or a list of ids, not ~w"-[Found]).
needs(entry(Name), _, Found, "~w has no entry `~w`"-[Found, Name]).
needs(property(Name), _, Found, "~w has no `.~w`"-[Found, Name]).
needs(index, _, Found, "~w has no items or entries"-[Found]).
