:- encoding(utf8).
:- module(translate_traced, [with_tracing/2, traced/0, explained/2]).
:- use_module('../ast').
:- use_module(expressions).

/** <module> The translation for `--trace` and `--why`

Conditions hand what they compute to two functions, which the tracer supplies and which give it back unchanged.
Nothing is evaluated twice, or in another order.
*/

:- thread_local source_text/1.
:- meta_predicate with_tracing(+, 0).

%!  with_tracing(+Facts, :Goal) is semidet.
with_tracing(Facts, Goal) :-
    setup_call_cleanup(
        forall(member(traced(Text), Facts), assertz(source_text(Text))),
        once(Goal),
        retractall(source_text(_))).

%!  traced is semidet.
%   While this holds, whatever changes a belief, adds a plan or sends mail must stay a call of the runtime.
traced :- source_text(_).

%!  explained(+Condition, -Python) is det.
%   As test/2.
explained(Condition, Python) :-
    phrase(operands(and, Condition), Operands),
    maplist(conjunct, Operands, Pythons),
    ( Pythons = [Python] -> true ; Python = chain(and, Pythons) ).

operands(Op, group(_, Inner)) --> !, operands(Op, Inner).
operands(Op, binary(_, Op, Left, Right)) --> !, operands(Op, Left), operands(Op, Right).
operands(_, Node) --> [Node].

conjunct(Node, call(id(why__operand), [string(Text), number(Line), Test])) :-
    written(Node, Text),
    at(Node, at(_, _, Line)),
    noted_test(Node, Test).

noted_test(group(_, Inner), Python) :- !, noted_test(Inner, Python).
noted_test(not(_, Operand), not(Python)) :- !, noted_test(Operand, Python).
noted_test(Node, chain(Op, Pythons)) :- Node = binary(_, Op, _, _), memberchk(Op, [and, or]), !,
    phrase(operands(Op, Node), Operands),
    maplist(noted_test, Operands, Pythons).
noted_test(binary(_, Op, Left, Right), Python) :- memberchk(Op, ['<', '<=', '>', '>=', '==', '!=']), !,
    noted_value(Left, PythonLeft),
    noted_value(Right, PythonRight),
    operation(Op, PythonLeft, PythonRight, Python, _).
noted_test(Node, call(id(why__value), [string(Text), Count])) :- Node = beliefs(_, _), !,
    written(Node, Name),
    string_concat(Name, ".length", Text),
    test(Node, Count).
noted_test(Node, Python) :- noted_value(Node, Python-_).

noted_value(Node, Python-Kind) :-
    value(Node, Value, Kind),
    (   literal(Node)
    ->  Python = Value
    ;   written(Node, Text),
        Python = call(id(why__value), [string(Text), Value])
    ).

literal(group(_, Inner)) :- !, literal(Inner).
literal(negate(_, number(_, _))) :- !.
literal(Node) :- functor(Node, Kind, _), memberchk(Kind, [number, string, boolean, null]).

written(Node, Text) :-
    at(Node, at(From, To, _)),
    Length is To - From,
    source_text(Source),
    sub_string(Source, From, Length, _, Text).
