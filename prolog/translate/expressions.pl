:- encoding(utf8).
:- module(translate_expressions, [value/2, value/3, test/2, operation/5, belief_arguments/2, runtime_call/3]).
:- use_module('../ast').
:- use_module(names).
:- use_module(commands).

/** <module> Expressions

Python's own operator is used only where the operands' kinds make it mean the same as Botalk's; anywhere
else a runtime function checks them. A kind is number, boolean, string, null, belief or unknown.
*/

value(Node, Python) :- value(Node, Python, _).

%!  value(+Node, -Python, -Kind) is det.
value(number(_, Number), number(Number), number).
value(string(_, Text), string(Text), string).
value(word(_, Word), string(Word), string).
value(boolean(_, Truth), id(Python), boolean) :- ( Truth == true -> Python = 'True' ; Python = 'False' ).
value(null(_), id('None'), null).
value(list(_, Items), list(Pythons), unknown) :- maplist(value, Items, Pythons).
value(record(_, Fields), dict(Pairs), unknown) :- maplist(field, Fields, Pairs).
value(group(_, Inner), Python, Kind) :- value(Inner, Python, Kind).
value(var(_, Name, Reference), Python, Kind) :- variable(Reference, Name, Python, Kind).
value(option(_, Name, Reference), Python, Kind) :- variable(Reference, Name, Python, Kind).
value(beliefs(_, name(_, Name)), Python, unknown) :-
    runtime_call(beliefs, [me, string(Name)], Python).
value(belief(_, name(_, Name), Key), Python, unknown) :-
    value(Key, PythonKey),
    runtime_call(belief, [me, string(Name), PythonKey], Python).
value(new_belief(At, Mode, Declare, Key, Clauses), Python, unknown) :-
    belief_arguments(new_belief(At, Mode, Declare, Key, Clauses), Arguments),
    runtime_call(new_belief, Arguments, Python).
value(entry(_, Holder, name(_, Name)), Python, unknown) :-
    (   Holder = belief(_, name(_, Belief), Key), written_key(Key, PythonKey)
    ->  runtime_call(believed, [me, string(Belief), PythonKey, string(Name)], Python)
    ;   value(Holder, PythonHolder, Kind),
        (   Kind == belief
        ->  Python = call(attribute(attribute(PythonHolder, data), get), [string(Name)])
        ;   runtime_call(entry, [PythonHolder, string(Name)], Python)
        )
    ).
value(index(_, Holder, Index), Python, unknown) :-
    value(Index, PythonIndex),
    (   Holder = beliefs(_, name(_, Name)), \+ node(Index, command(_, _, _, _, _))
    ->  runtime_call(belief_at, [me, string(Name), PythonIndex], Python)
    ;   value(Holder, PythonHolder),
        runtime_call(item, [PythonHolder, PythonIndex], Python)
    ).
value(property(_, Holder, name(_, Name)), Python, Kind) :-
    (   Name == length, Holder = beliefs(_, _)
    ->  test(Holder, Python), Kind = number
    ;   value(Holder, PythonHolder, HolderKind),
        (   HolderKind == belief, belief_attribute(Name, Kind)
        ->  Python = attribute(PythonHolder, Name)
        ;   property(Name, Function, Kind),
            runtime_call(Function, [PythonHolder], Python)
        )
    ).
value(gamestate(_, name(_, Name)), Python, Kind) :-
    ( Name == 'Turn' -> Kind = number ; Kind = unknown ),
    runtime_call(gamestate, [me, string(Name)], Python).
value(negate(_, Operand), Python, number) :-
    value(Operand, PythonOperand, Kind),
    (   Kind == number
    ->  Python = minus(PythonOperand)
    ;   runtime_call(negate, [PythonOperand], Python)
    ).
value(not(_, Operand), not(Python), boolean) :- test(Operand, Python).
value(binary(At, Op, Left, Right), Python, Kind) :-
    (   connective(Op)
    ->  test(binary(At, Op, Left, Right), Test),
        Python = call(id(bool), [Test]),
        Kind = boolean
    ;   value(Left, PythonLeft, LeftKind),
        value(Right, PythonRight, RightKind),
        operation(Op, PythonLeft-LeftKind, PythonRight-RightKind, Python, Kind)
    ).
value(command(At, Name, Options, Arguments, Target), Python, Kind) :-
    once(command(command(At, Name, Options, Arguments, Target), Python, Kind)).

written_key(word(_, Word), string(Word)).
written_key(string(_, Text), string(Text)).

field(field(_, name(_, Label), Value), pair(string(Label), Python)) :- value(Value, Python).

variable(itself, Name, string(Name), string) :- !.
variable(Reference, _, id(Python), Kind) :-
    arg(1, Reference, Binding),
    variable_name(Binding, Python),
    (   Binding = binding(Role, _, at(From, _, _), _, use(_, Assigned)), Assigned \== true, first_kind(Role, From, First)
    ->  Kind = First
    ;   Kind = unknown
    ).

%   A variable that is never assigned to keeps the kind that it starts with.
first_kind(counter, _, number).
first_kind(event, _, belief).
first_kind(variable, From, Kind) :- declared_kind(From, Kind).

belief_attribute(name, string).
belief_attribute(key, unknown).
belief_attribute(source, number).

property(length, length, number).
property(keys, keys_of, unknown).
property(name, name_of, unknown).
property(key, key_of, unknown).
property(believeTrue, truth_of, unknown).
property(source, source_of, unknown).

connective(and).
connective(or).

%!  test(+Node, -Python) is det.
%   Where only truth matters. Python's truth is Botalk's for every kind of value.
test(group(_, Inner), Python) :- !, test(Inner, Python).
test(beliefs(_, name(_, Name)), Python) :- !, runtime_call(belief_count, [me, string(Name)], Python).
test(Node, chain(Op, Pythons)) :- Node = binary(_, Op, _, _), connective(Op), !,
    operands(Node, Op, Pythons, []).
test(Node, Python) :- value(Node, Python).

operands(binary(_, Op, Left, Right), Op, Pythons, Tail) :- !,
    operands(Left, Op, Pythons, [PythonRight|Tail]),
    test(Right, PythonRight).
operands(Node, _, [Python|Tail], Tail) :- test(Node, Python).

%!  operation(+Op, +Left-LeftKind, +Right-RightKind, -Python, -Kind) is det.
operation(Op, Left, Right, Python, Kind) :- memberchk(Op, ['==', '!=']), !,
    Kind = boolean,
    equality(Op, Left, Right, Python).
operation(Op, Left-LeftKind, Right-RightKind, Python, Kind) :-
    operator(Op, Function, Family),
    result_kind(Family, LeftKind, RightKind, Kind),
    (   LeftKind == number, RightKind == number, cannot_fault(Family, Left, Right)
    ->  Python = infix(Op, Left, Right)
    ;   runtime_call(Function, [Left, Right], Python)
    ).

equality(Op, Left-unknown, id('None')-_, infix(Is, Left, id('None'))) :- \+ display(Left), !,
    ( Op == '==' -> Is = is ; Is = 'is not' ).
equality(Op, Left-LeftKind, Right-RightKind, infix(Op, Left, Right)) :-
    ( cheap_scalar(Left, LeftKind) ; cheap_scalar(Right, RightKind) ), !.
equality(Op, Left-_, Right-_, Python) :-
    runtime_call(equal, [Left, Right], Equal),
    ( Op == '==' -> Python = Equal ; Python = not(Equal) ).

display(list(_)).
display(dict(_)).

cheap_scalar(string(_), _) :- !.
cheap_scalar(_, Kind) :- memberchk(Kind, [number, boolean, null]).

operator('+', add, sum).
operator('-', subtract, difference).
operator('*', multiply, product).
operator('/', divide, product).
operator('%', modulo, remainder).
operator('<', less, comparison).
operator('<=', at_most, comparison).
operator('>', greater, comparison).
operator('>=', at_least, comparison).

result_kind(comparison, _, _, boolean) :- !.
result_kind(sum, Left, Right, Kind) :- !,
    (   Left == number, Right == number -> Kind = number
    ;   ( Left == string ; Right == string ) -> Kind = string
    ;   Kind = unknown
    ).
result_kind(_, _, _, number).

%   Adding a small constant cannot take a finite number out of range.
cannot_fault(comparison, _, _).
cannot_fault(remainder, _, number(Divisor)) :- Divisor =\= 0.
cannot_fault(Family, Left, Right) :-
    memberchk(Family, [sum, difference]),
    member(number(Constant), [Left, Right]),
    Constant =< 1e9.

%!  belief_arguments(+NewBelief, -Arguments) is det.
%   Keywords keep the source's order of evaluation when it computes the truth first.
belief_arguments(new_belief(_, _, declare(_, Name, _), Key, Clauses), [me, string(Name), PythonKey|Rest]) :-
    value(Key, PythonKey),
    exclude(default_truth, Clauses, Given),
    maplist(belief_part, Given, Parts),
    (   Parts = [keyword(data, Data)|Truth] -> Rest = [Data|Truth]
    ;   Parts = [_, _] -> Rest = Parts
    ;   Rest = [dict([])|Parts]
    ).

default_truth(clause(_, name(_, 'BelieveTrue'), boolean(_, true))).

belief_part(clause(_, name(_, Name), Value), keyword(Keyword, Python)) :-
    ( Name == 'Data' -> Keyword = data ; Keyword = truth ),
    value(Value, Python).

%!  runtime_call(+Function, +Arguments, -Python) is det.
%   `me` among the arguments is the agent.
runtime_call(Function, [me|Arguments], call(runtime(Function), [id(me)|Arguments])) :- !.
runtime_call(Function, Arguments, call(runtime(Function), Arguments)).
