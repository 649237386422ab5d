:- encoding(utf8).
:- module(lower_expressions, [value/2, operand/2, test/2, variable/2, part/1, belief_arguments/2]).
:- use_module('../ast').
:- use_module('../infer/kinds').
:- use_module('../tables/clauses').
:- use_module('../tables/fields').
:- use_module(calls).
:- use_module(inert).
:- use_module(operators).
:- use_module(queries).
:- use_module(text).

/** <module> Expressions, lowered

Where two rules fit, the first is a shortcut that gives the same value with less work.
*/

%!  value(+Typed, -Core) is det.
value(typed(_, Node, _), Core) :- lowered(Node, Found), !, Core = Found.
value(Belief, call(runtime(new_belief), [me|Arguments])) :- belief_arguments(Belief, Arguments).

%!  operand(+Typed, -CoreAndKind) is det.
operand(Typed, Core-Kind) :- Typed = typed(_, _, Kind), value(Typed, Core).

lowered(number(_, Number), number(Number)).
lowered(string(_, Text), string(Text)).
lowered(word(_, Word), string(Word)).
lowered(boolean(_, Truth), boolean(Truth)).
lowered(null(_), null).
lowered(list(_, Items), list(Cores)) :- maplist(value, Items, Cores).
lowered(record(_, Fields), record(Pairs)) :- maplist(field, Fields, Pairs).
lowered(query(_, Value, Steps, Order), Core) :- query_for(list, Value, Steps, Order, Core).
lowered(group(_, Inner), Core) :- value(Inner, Core).
lowered(declare(_, _, Binding), Name) :- variable(Binding, Name).
lowered(var(_, Name, Reference), Core) :- reference(Reference, Name, Core).
lowered(option(_, Name, Reference), Core) :- reference(Reference, Name, Core).
lowered(beliefs(_, name(_, Name)), call(runtime(beliefs), [me, string(Name)])).
lowered(belief(_, name(_, Name), Key), call(runtime(named_belief), [me, string(Name), string(Text)])) :-
    written_key(Key, Text).
lowered(belief(_, name(_, Name), Key), call(runtime(belief), [me, string(Name), Core])) :-
    value(Key, Core).
lowered(entry(_, typed(_, belief(_, name(_, Belief), Key), _), name(_, Name)),
        call(runtime(believed), [me, string(Belief), string(Text), string(Name)])) :-
    written_key(Key, Text).
lowered(entry(_, Holder, name(_, Name)), belief_entry(Core, string(Name))) :-
    Holder = typed(_, _, belief),
    value(Holder, Core).
lowered(entry(_, Holder, name(_, Name)), either([is_null(Core)], null, belief_entry(Core, string(Name)))) :-
    Holder = typed(_, var(_, _, _), belief/null),
    value(Holder, Core).
lowered(entry(_, Holder, name(_, Name)), call(runtime(entry), [Core, string(Name)])) :-
    value(Holder, Core).
lowered(index(_, typed(_, beliefs(_, name(_, Name)), _), Index), call(runtime(belief_at), [me, string(Name), Core])) :-
    \+ node(Index, command(_, _, _, _, _)),
    value(Index, Core).
lowered(index(_, Holder, typed(_, number(_, Zero), _)), Core) :-
    Zero =:= 0,
    ungrouped(Holder, typed(_, query(_, Value, Steps, Order), _)),
    query_for(first, Value, Steps, Order, Core).
lowered(index(_, Holder, Index), call(runtime(item), Cores)) :-
    maplist(value, [Holder, Index], Cores).
lowered(property(_, Holder, name(_, length)), Count) :-
    Holder = typed(_, beliefs(_, _), _),
    test(Holder, Count).
lowered(property(_, Holder, name(_, Name)), slot(Core, Name)) :-
    Holder = typed(_, _, belief),
    memberchk(Name, [name, key, source]),
    value(Holder, Core).
lowered(property(_, Holder, name(_, Name)), call(runtime(Function), [Core])) :-
    property(Name, _, Function, _),
    value(Holder, Core).
lowered(gamestate(_, name(_, Name)), call(runtime(gamestate), [me, string(Name)])).
lowered(negate(_, Operand), Core) :-
    operand(Operand, Value-Kind),
    ( numeric(Kind) -> Core = minus(Value) ; Core = call(runtime(negate), [Value]) ).
lowered(not(_, Operand), not(Test)) :- test(Operand, Test).
lowered(binary(At, Op, Left, Right), truth(Test)) :-
    connective(Op),
    test(typed(At, binary(At, Op, Left, Right), boolean), Test).
lowered(binary(_, ??, Left, Right), Core) :-
    maplist(value, [Left, Right], [A, B]),
    ( inert(Right) -> Core = call(runtime(fallback), [A, B]) ; Core = call(runtime(lazy_fallback), [A, later(B)]) ).
lowered(binary(_, +, Left, Right), call(runtime(join), Cores)) :-
    text_operands(Left, Right, Operands),
    maplist(value, Operands, Cores).
lowered(binary(_, Op, Left, Right), Core) :-
    operand(Left, A),
    operand(Right, B),
    operation(Op, A, B, Core).
lowered(command(At, Name, Options, Arguments, Target), Core) :-
    command_call(command(At, Name, Options, Arguments, Target), Core, Parts),
    pairs_keys_values(Parts, Nodes, Cores),
    maplist(value, Nodes, Cores).

written_key(typed(_, word(_, Text), _), Text).
written_key(typed(_, string(_, Text), _), Text).

query_for(Use, Value, Steps, Order, Core) :-
    once(phrase(query(Use, Value, Steps, Order, Core), Parts)),
    maplist(part, Parts).

%!  part(+Part) is det.
%   Lowers what queries.pl leaves to its caller.
part(value(Typed, Core)) :- value(Typed, Core).
part(test(Typed, Core)) :- test(Typed, Core).

field(field(_, name(_, Label), Value), pair(string(Label), Core)) :- value(Value, Core).

reference(itself, Name, string(Name)).
reference(local(Binding), _, Name) :- variable(Binding, Name).
reference(captured(Binding), _, Name) :- variable(Binding, Name).

%!  variable(+Binding, -Name) is det.
variable(binding(_, Name, _, Hidden, _), variable(Name, Ordinal)) :-
    ( Hidden = hides(_, _, Count) -> Ordinal is Count + 1 ; Ordinal = 1 ).

%!  test(+Typed, -Core) is det.
%   As value/2, where only truth matters.
test(typed(_, group(_, Inner), _), Core) :- !, test(Inner, Core).
test(typed(_, beliefs(_, name(_, Name)), _), Core) :- !, Core = call(runtime(belief_count), [me, string(Name)]).
test(typed(_, query(_, Value, Steps, Order), _), Core) :- !, query_for(exists, Value, Steps, Order, Core).
test(Typed, Core) :- Typed = typed(_, binary(_, Op, _, _), _), connective(Op), !,
    phrase(chained(Op, Typed), Operands),
    maplist(test, Operands, Tests),
    Core = chain(Op, Tests).
test(Typed, Core) :- value(Typed, Core).

%!  belief_arguments(+NewBelief, -Arguments) is det.
%   Its name, its key and its clauses, which are evaluated in the order written.
belief_arguments(new_belief(_, _, typed(_, declare(_, Name, _), _), Key, Clauses), [string(Name), CoreKey|Rest]) :-
    value(Key, CoreKey),
    exclude(default_truth, Clauses, Given),
    maplist(belief_part, Given, Parts),
    (   Parts = [named(data, Data)|Others] -> Rest = [Data|Others]
    ;   memberchk(named(data, _), Parts) -> Rest = Parts
    ;   Rest = [record([])|Parts]
    ).

default_truth(clause(_, name(_, 'BelieveTrue'), typed(_, boolean(_, true), _))).

belief_part(clause(_, name(_, 'Data'), Value), named(data, call(runtime(entries_of), [Core]))) :-
    Value = typed(_, group(_, _), _), !,
    value(Value, Core).
belief_part(clause(_, name(_, Name), Value), named(Keyword, Core)) :-
    once(clause_type(Name, belief, _, Keyword, _, _)),
    value(Value, Core).
