:- encoding(utf8).
:- module(lower_operators, [operation/4, updated/4, operator/2, comparison/1, connective/1, chained//2]).
:- use_module('../infer/kinds').

/** <module> Operators

One is a primitive where its operands' kinds leave nothing to check. Where one operand is a plain number, and only the
other needs a check, that guard stands in line, and the runtime is called only if it fails. All else is a call, since
guards on both sides, or one inside another, would be hard to read.
*/

%!  operation(+Op, +Left-LeftKind, +Right-RightKind, -Core) is det.
operation(Op, Left, Right, Core) :- rule(Op, Left, Right, Found), !, Core = Found.

%!  updated(+Op, +Name-Kind, +Right-RightKind, -Core) is det.
%   As operation/4, for `+=` and `-=`. Loops count with those, so even the check on size stands in line.
updated(Op, Name-varying, Right-_, either([Room], primitive(Op, Name, Right), Call)) :-
    room(Op, Name, Right, Room), !,
    with_a_number(Op, Name, Right, Call).
updated(Op, Left, Right, Core) :- operation(Op, Left, Right, Core).

rule(==, Left-Kind, null-_, is_null(Left)) :- \+ simple(Kind).
rule('!=', Left-Kind, null-_, not(is_null(Left))) :- \+ simple(Kind).
rule(Op, Left-LeftKind, Right-RightKind, primitive(Op, Left, Right)) :-
    equality(Op),
    ( quick_to_compare(Left, LeftKind) ; quick_to_compare(Right, RightKind) ; numeric(LeftKind) ).
rule(==, Left-_, Right-_, call(runtime(equal), [Left, Right])).
rule('!=', Left-_, Right-_, not(call(runtime(equal), [Left, Right]))).
rule(+, Left-LeftKind, Right-RightKind, call(runtime(join), [Left, Right])) :- memberchk(string, [LeftKind, RightKind]).
rule(Op, Left-LeftKind, Right-RightKind, Core) :-
    (   numeric(LeftKind)
    ->  (   numeric(RightKind)
        ->  of_numbers(Op, Left-LeftKind, Right-RightKind, Core)
        ;   plain(Left), guarded(Op, Right, Name, Left, Name, Core)
        )
    ;   numeric(RightKind), plain(Right), guarded(Op, Left, Name, Name, Right, Core)
    ).
rule(Op, Left-LeftKind, Right-RightKind, Core) :-
    ( numeric(LeftKind) ; numeric(RightKind) ),
    with_a_number(Op, Left, Right, Core).
rule(Op, Left-_, Right-_, call(runtime(Function), [Left, Right])) :- operator(Op, Function).

of_numbers(Op, Left-_, Right-_, primitive(Op, Left, Right)) :- any_numbers_do(Op, Right).
%   Adding a small constant cannot take a finite number out of range.
of_numbers(Op, Left-number, Right-number, primitive(Op, Left, Right)) :-
    memberchk(Op, [+, -]),
    ( small(Left) ; small(Right) ).
of_numbers(Op, Left-_, Right-_, call(runtime(in_range), [primitive(Op, Left, Right)])) :- memberchk(Op, [+, -, *]).

%   guarded(+Op, +Unproved, -Name, ?Left, ?Right, -Core): Name, which is Left or Right, stands for Unproved's value.
guarded(Op, Unproved, Name, Left, Right, either([IsNumber|More], primitive(Op, Left, Right), Call)) :-
    Unproved \= either(_, _, _),
    ( is_name(Unproved) -> Name = Unproved, First = Name ; Name = it, First = kept(Unproved) ),
    IsNumber = has_type(First, runtime('NUMBERS')),
    ( any_numbers_do(Op, Right) -> More = [] ; room(Op, Left, Right, Room), More = [Room] ),
    with_a_number(Op, Left, Right, Call).

%   The call of the runtime, where one operand is proved to be a number.
with_a_number(Op, Left, Right, call(runtime(Function), [Left, Right])) :-
    operator(Op, General),
    ( comparison(Op) -> atom_concat(numeric_, General, Function) ; Function = General ).

any_numbers_do(Op, _) :- comparison(Op).
any_numbers_do('%', number(Divisor)) :- Divisor =\= 0.

%   room(+Op, +Left, +Right, -Test): if Left passes Test, the small constant leaves it among the exact numbers.
%   Python compares with this bound much faster than with 2^53.
room(+, Left, Right, primitive(<, Left, number(1000000000))) :- small(Right).
room(-, Left, Right, primitive(>, Left, minus(number(1000000000)))) :- small(Right).

small(number(Constant)) :- Constant =< 1e9.

%   It can be written twice, and evaluated out of turn.
plain(number(_)).
plain(minus(number(_))).
plain(Core) :- is_name(Core).

is_name(variable(_, _)).
is_name(temporary(_, _)).

simple(Kind) :- memberchk(Kind, [number, boolean, null, string]).

%   A computed string may be long, and comparing it then counts as work.
quick_to_compare(string(_), _).
quick_to_compare(_, Kind) :- simple(Kind), Kind \== string.

%!  operator(?Op, ?Function)
operator(+, add).
operator(-, subtract).
operator(*, multiply).
operator(/, divide).
operator('%', modulo).
operator(<, less).
operator(<=, at_most).
operator(>, greater).
operator(>=, at_least).

equality(Op) :- memberchk(Op, [==, '!=']).

comparison(Op) :- memberchk(Op, [==, '!=', <, <=, >, >=]).

connective(and).
connective(or).

%!  chained(+Op, +Typed)// is det.
%   The operands of `A Op B Op C`, from the left.
chained(Op, typed(_, binary(_, Op, Left, Right), _)) --> !, chained(Op, Left), [Right].
chained(_, Operand) --> [Operand].
