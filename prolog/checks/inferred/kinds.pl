:- encoding(utf8).
:- module(inferred_kinds, [kind_warning/2, is_tested/4]).
:- use_module('../../infer/values').
:- use_module(program).
:- use_module(wording).

/** <module> Arguments and operands of a kind that must fault, or must give null

A warning needs every value that can get there to be wrong. Null counts for neither side.
*/

%!  kind_warning(+Program, -Warning) is nondet.
kind_warning(Program, Link-warning('wrong-kind', At, Message, Extras)) :-
    program_store(Program, Store),
    checked_use(Program, Link, UseAt, Use),
    wrong(Use, UseAt, Store, At, Source-Values, Message, Mend),
    \+ is_tested(Program, Link, Source, Values),
    \+ ( needs_number(Use, Store, Source), maplist(is_quoted_number(Program), Values) ),
    ( Source = values(_) -> Labels = [] ; origin_labels(Store, Values, Labels) ),
    append(Mend, Labels, Extras).
%   A number in quotes is blamed where it is written, even if other values that get to the same place are right.
kind_warning(Program, Link-warning('wrong-kind', At, "this is a string, but it is used as a number",
                                   [hint("leave out the quotes"), fix(At, Text)|Labels])) :-
    program_store(Program, Store),
    once(( fact(Program, _, spells(Spelled)), spells_number(Spelled) )),
    use(Program, User, UseAt, Use),
    needs_number(Use, Store, Source),
    values(Store, Source, Values),
    member(Value, Values),
    is_quoted_number(Program, Value),
    \+ is_tested(Program, User, Source, Values),
    Value = text(Text, Place),
    place_at(Place, Link, At),
    UseAt = at(From, To, _),
    ( Source = values(_) -> Labels = [] ; Labels = [label(place(User, From, To), "a number is needed here")] ).

needs_number(takes(_, [number], Source), _, Source).
needs_number(operands(Op, _-Left, _-Right), Store, Source) :-
    Op \== (+),
    select(Source, [Left, Right], [Other]),
    known(Store, Other, _, [number]).

%   One that `!Number` reads is meant to be text.
is_quoted_number(Program, text(Text, Place)) :-
    spells_number(Text),
    place_at(Place, Link, _),
    is_checked(Program, Link),
    program_store(Program, Store),
    \+ ( use(Program, _, _, takes(argument('Number', _), _, Source)), values(Store, Source, Read), memberchk(text(Text, Place), Read) ).

spells_number(Text) :- atom_codes(Text, Codes), phrase(decimal, Codes).

%!  is_tested(+Program, +Link, +Source, +Values) is semidet.
%   A module that asks for the kind of a value expects kinds that this program may never bring.
is_tested(Program, Link, Source, Values) :-
    Source \= values(_),
    program_store(Program, Store),
    fact(Program, Link, tests_kind(Tested)),
    values(Store, Tested, Theirs),
    ord_subset(Values, Theirs), !.

%   known(+Store, +Source, -Values, -Kinds): the source gives something, and nothing unknown.
known(Store, Source, Values, Kinds) :-
    values(Store, Source, All),
    All \= [any|_],
    exclude(==(null), All, Values),
    Values \== [],
    maplist(value_kind, Values, Listed),
    sort(Listed, Kinds).

share(These, Those) :- member(Kind, These), memberchk(Kind, Those), !.

wrong(takes(Taker, Wanted, Source), At, Store, At, Source-Values, Message, Mend) :-
    known(Store, Source, Values, Kinds),
    \+ share(Kinds, Wanted),
    described(Values, Found),
    kinds_text(Wanted, Needed),
    needs(Taker, Needed, Found, Message),
    mend(Taker, Wanted, Store, At, Source-Values, Mend).
wrong(operands(Op, LeftAt-Left, RightAt-Right), UseAt, Store, At, Culprit, Message, Mend) :-
    (   known(Store, Left, These, TheseKinds), known(Store, Right, Those, ThoseKinds)
    ->  \+ ( member(This, TheseKinds), member(That, ThoseKinds), suits(Op, This, That) ),
        ( TheseKinds == [number] -> Culprit = Right-Those, Where = RightAt ; Culprit = Left-These, Where = LeftAt ),
        At = UseAt,
        maplist(described, [These, Those], [First, Second]),
        ( Op == (+) -> Message = "`+` cannot add ~w and ~w"-[First, Second] ; Message = "`~w` cannot compare ~w with ~w"-[Op, First, Second] )
    ;   Op \== (+),
        member(At-Source, [LeftAt-Left, RightAt-Right]),
        known(Store, Source, Values, Kinds),
        \+ share(Kinds, [number, string]),
        Culprit = Source-Values, Where = At,
        described(Values, Found),
        needs(word(Op), "a number or a string", Found, Message)
    ),
    mend(word(Op), [number], Store, Where, Culprit, Mend).
%   A string that is written out is for misses.pl.
wrong(equal(Left, Right), At, Store, At, Culprit, "~w never equals ~w"-[First, Second], Mend) :-
    \+ ( member(Source, [Left, Right]), Source = values([text(_, _)]) ),
    \+ ( select(values(_), [Left, Right], [Other]), ( Other = values(_) ; Other = cell(parameter(_, _)) ) ),
    apart(Store, Left, Right, Culprit, First, Second),
    id_hint(Store, Culprit, Mend).
wrong(contains(Holder, Item), At, Store, At, Culprit, "this looks for ~w among items that are ~w"-[First, Second], Mend) :-
    Item \= values([text(_, _)]),
    known(Store, Holder, _, Kinds),
    \+ memberchk(string, Kinds),
    apart(Store, Item, items(Holder), Culprit, First, Second),
    id_hint(Store, Culprit, Mend).
wrong(read(Holder, Key), At, Store, At, Key-Values, Message, Mend) :-
    Key \= values([text(_, _)]),
    known(Store, Holder, Holders, HolderKinds),
    known(Store, Key, Values, Kinds),
    (   HolderKinds == [list]
    ->  Kinds == [string], Message = "an index into a list needs a number, not a string", Mend = []
    ;   \+ memberchk(list, HolderKinds),
        entry_names(Store, Holders, Names),
        other_keys(Store, Kinds, Names, Found, Offered),
        described(Holders, Noun),
        Message = "this key is ~w, but each key of ~w is ~w"-[Found, Noun, Offered],
        Mend = []
    ).
wrong(key(Name, Key), At, Store, At, Key-Values, "this key is ~w, but each key of `~w` is ~w"-[Found, Name, Offered], Labels) :-
    Key \= values([text(_, _)]),
    known(Store, Key, Values, Kinds),
    values(Store, cell(belief_keys(Name)), Keys),
    other_keys(Store, Kinds, Keys, Found, Offered),
    origin_labels(Store, [belief(Name, computed)], Labels).
wrong(place(Command, Source), At, Store, At, Source-Values, "`!~w` needs a position or an entity, but ~w has no position"-[Command, Found],
      [hint("it must have the entries `X` and `Z`, or `Position`")]) :-
    known(Store, Source, Values, Kinds),
    share(Kinds, [record, belief]),
    entry_names(Store, Values, Names),
    \+ ( member(Name, Names), ( Name = text(Text, _) -> memberchk(Text, ['X', 'Position']) ; Name \== number ) ),
    described(Values, Found).

suits(_, number, number).
suits(_, string, string).
suits(+, string, _).
suits(+, _, string).
suits(+, list, list).

apart(Store, Left, Right, Culprit, First, Second) :-
    known(Store, Left, These, TheseKinds),
    known(Store, Right, Those, ThoseKinds),
    \+ share(TheseKinds, ThoseKinds),
    ( TheseKinds == [number] -> Culprit = Right-Those ; Culprit = Left-These ),
    maplist(described, [These, Those], [First, Second]).

other_keys(Store, Kinds, Keys, Found, Offered) :-
    share(Kinds, [number, string]),
    known(Store, values(Keys), _, KeyKinds),
    share(KeyKinds, [number, string]),
    \+ share(Kinds, KeyKinds),
    maplist(kinds_text, [Kinds, KeyKinds], [Found, Offered]).

needs(argument(Command, Label), Needed, Found, "`!~w` needs ~w for '~w', not ~w"-[Command, Needed, Label, Found]).
needs(items(Command, Label), Needed, Found, "each item of '~w' in `!~w` must be ~w, not ~w"-[Label, Command, Needed, Found]).
needs(word(Word), Needed, Found, "`~w` needs ~w, not ~w"-[Word, Needed, Found]).
needs(key, Needed, Found, "a key or an index must be ~w, not ~w"-[Needed, Found]).
needs(data, Needed, Found, "a belief's data must be ~w, not ~w"-[Needed, Found]).
needs(receiver, _, Found, "a receiver must be an id or a list of ids, not ~w"-[Found]).
needs(entry(Name), _, Found, "~w has no entry `~w`"-[Found, Name]).
needs(property(Name), _, Found, "~w has no `.~w`"-[Found, Name]).
needs(index, _, Found, "~w has no items or entries"-[Found]).

%   mend(+Taker, +Wanted, +Store, +At, +Culprit, -Extras)
mend(Taker, _, Store, at(_, To, _), _-Values, [hint("its id is `|Id`"), fix(at(To, To, 0), "|Id")]) :-
    ( memberchk(Taker, [key, receiver]) ; Taker = argument(_, 'Id') ),
    has_id(Store, Values), !.
mend(items(_, _), _, Store, _, _-Values, [hint("list the ids: `[Each|Id foreach (Each in ...)]`")]) :- has_id(Store, Values), !.
mend(_, _, _, _, _-[list_of(belief(Name))], [hint("name one by its key, `Belief:~w|Key`, or take the first, `Belief:~w[0]`"-[Name, Name])]) :- !.
mend(Taker, Wanted, _, _, _-Values, [hint(Hint)]) :-
    maplist(value_kind, Values, Kinds),
    sort(Kinds, [Kind]),
    kind_hint(Kind, Taker, Wanted, Hint), !.
mend(_, _, _, _, _, []).

kind_hint(list, word(_), _, "`.length` counts its items") :- !.
kind_hint(list, _, _, "take one item with `[0]`, or visit each with `foreach`").
kind_hint(number, _, Wanted, "if it is an id, `!Look` gives the entity") :- memberchk(record, Wanted), \+ memberchk(list, Wanted).
kind_hint(string, _, Wanted, "`!Number` gives the number that a text spells") :- memberchk(number, Wanted).

id_hint(Store, _-Values, [hint("its id is `|Id`")]) :- has_id(Store, Values), !.
id_hint(_, _, []).

has_id(Store, Values) :- entry_names(Store, Values, Names), memberchk(text('Id', _), Names).

decimal --> ( "-" -> [] ; [] ), digits, ( "." -> digits ; [] ).

digits --> [Code], { between(0'0, 0'9, Code) }, ( digits -> [] ; [] ).
