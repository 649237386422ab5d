:- encoding(utf8).
:- module(lower_traced, [traced_test/3]).
:- use_module(expressions).
:- use_module(operators).

/** <module> Conditions for `--trace` and `--why`

They hand what they compute, with its text in the source, to note_operand and note_value, which give it back
unchanged. Nothing is evaluated twice, or in another order.
*/

%!  traced_test(+Source, +Condition, -Core) is det.
%   As test/2.
traced_test(Source, Condition, Core) :-
    phrase(operands(and, Condition), Operands),
    maplist(conjunct(Source), Operands, Tests),
    ( Tests = [Core] -> true ; Core = chain(and, Tests) ).

operands(Op, typed(_, group(_, Inner), _)) --> !, operands(Op, Inner).
operands(Op, typed(_, binary(_, Op, Left, Right), _)) --> !, operands(Op, Left), operands(Op, Right).
operands(_, Typed) --> [Typed].

conjunct(Source, Typed, call(runtime(note_operand), [me, string(Text), number(Line), Test])) :-
    Typed = typed(at(_, _, Line), _, _),
    written(Source, Typed, Text),
    noted_test(Source, Typed, Test).

noted_test(Source, typed(_, group(_, Inner), _), Core) :- !, noted_test(Source, Inner, Core).
noted_test(Source, typed(_, not(_, Operand), _), not(Core)) :- !, noted_test(Source, Operand, Core).
noted_test(Source, Typed, chain(Op, Tests)) :- Typed = typed(_, binary(_, Op, _, _), _), connective(Op), !,
    phrase(operands(Op, Typed), Operands),
    maplist(noted_test(Source), Operands, Tests).
noted_test(Source, typed(_, binary(_, Op, Left, Right), _), Core) :- comparison(Op), !,
    noted_operand(Source, Left, A),
    noted_operand(Source, Right, B),
    operation(Op, A, B, Core).
noted_test(Source, Typed, call(runtime(note_value), [me, string(Text), Count])) :- Typed = typed(_, beliefs(_, _), _), !,
    written(Source, Typed, Name),
    string_concat(Name, ".length", Text),
    test(Typed, Count).
noted_test(Source, Typed, Core) :- noted_operand(Source, Typed, Core-_).

noted_operand(Source, Typed, Core-Kind) :-
    operand(Typed, Value-Kind),
    (   literal(Typed)
    ->  Core = Value
    ;   written(Source, Typed, Text),
        Core = call(runtime(note_value), [me, string(Text), Value])
    ).

literal(typed(_, group(_, Inner), _)) :- !, literal(Inner).
literal(typed(_, negate(_, typed(_, number(_, _), _)), _)) :- !.
literal(typed(_, Node, _)) :- functor(Node, Form, _), memberchk(Form, [number, string, boolean, null]).

written(Source, typed(at(From, To, _), _, _), Text) :-
    Length is To - From,
    sub_string(Source, From, Length, _, Text).
