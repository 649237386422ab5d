:- encoding(utf8).
:- module(lower_statements, [body/2, init_statement/2, made/2]).
:- use_module('../ast').
:- use_module('../infer/kinds').
:- use_module(expressions).
:- use_module(goals).
:- use_module(operators).
:- use_module(rules).
:- use_module(sites).

/** <module> Statements, lowered

The context is the statements that move the innermost loop on, which a `continue` must run too.
*/

%!  body(+Block, -Core) is det.
body(Block, Core) :- block(Block, [], Core).

%!  init_statement(+Statement, -Core) is det.
%   A fault ends this statement alone, and leaves null in the name that it would have made.
init_statement(site(At, Site), Core) :- !, body(block(_, [site(At, Site)]), Core).
init_statement(Statement, Core) :-
    body(block(_, [Statement]), Body),
    Guarded = guarded(call(runtime('Contained'), [me]), Body),
    (   Body = [assign(_, Name, _)]
    ->  Core = [assign(none, Name, null), Guarded]
    ;   Core = [Guarded]
    ).

block(none, _, none).
block(block(_, Statements), Context, Core) :- statements(Statements, Context, Core, []).

statements([], _) --> [].
statements([Statement|Statements], Context) -->
    { at(Statement, at(_, _, Line)) },
    statement(Statement, Line, Context), !,
    statements(Statements, Context).

statement(site(_, Site), Line, _) -->
    { site_call(Site, Core) },
    [do(Line, Core)].
statement(do(_, Command), Line, _) -->
    { awaited(Command, Core) },
    [do(Line, Core)].
statement(new_var(_, Declare, Value), Line, _) -->
    { value(Declare, Name), awaited(Value, Core), call_line(Value, Line, CallLine) },
    [assign(CallLine, Name, Core)].
statement(assign(_, Target, Op, Value), Line, _) -->
    { Target = typed(_, var(_, _, _), _), operand(Target, Name-Kind) },
    (   { combining(Op, Operator) }
    ->  assigned(Value, Line, Operand),
        { updated(Operator, Name-Kind, Operand, Core) },
        [assign(Line, Name, Core)]
    ;   { awaited(Value, Core), call_line(Value, Line, CallLine) },
        [assign(CallLine, Name, Core)]
    ).
statement(assign(_, typed(_, Target, _), Op, Value), Line, _) -->
    assigned(Value, Line, Core-_),
    { holder_and_key(Target, Place) },
    (   { combining(Op, Operator), operator(Operator, Function) }
    ->  [do(Line, call(runtime(update), [runtime(Function), Core|Place]))]
    ;   [do(Line, call(runtime(put), [Core|Place]))]
    ).
statement(new_belief(At, Mode, Declare, Key, Clauses), Line, _) -->
    { belief_arguments(new_belief(At, Mode, Declare, Key, Clauses), Arguments),
      ( Mode == stored -> Function = believe ; Function = new_belief ) },
    named_if_read(Declare, call(runtime(Function), [me|Arguments]), Line).
statement(Statement, Line, _) -->
    { Statement = new_rule(_, _, _, _, _), rule_addition(Statement, Core) },
    [do(Line, Core)].
statement(Statement, Line, _) -->
    { Statement = new_plan(_, Mode, Declare, _, _, _),
      defined(Statement, Name, Captured),
      ( Captured == [] -> Plan = Name ; Plan = call(runtime(capture), [Name|Captured]) ),
      ( Mode == stored -> Core = call(runtime(add_plan), [me, Plan]) ; Core = Plan ) },
    named_if_read(Declare, Core, Line).
statement(new_perception(At, Title, Clauses, Bindings), Line, _) -->
    { defined(new_perception(At, Title, Clauses, Bindings), Name, Captured) },
    [do(Line, call(runtime(add_perception), [me, Name|Captured]))].
statement(remove_belief(_, name(_, Name), none), Line, _) -->
    [do(Line, call(runtime(forget_all), [me, string(Name)]))].
statement(remove_belief(_, name(_, Name), Key), Line, _) -->
    { value(Key, Core) },
    [do(Line, call(runtime(forget), [me, string(Name), Core]))].
statement(remove_plan(_, name(_, Name)), Line, _) -->
    [do(Line, call(runtime(remove_plan), [me, string(Name)]))].
statement(remove_perception(_, name(_, Name)), Line, _) -->
    [do(Line, call(runtime(remove_perception), [me, string(Name)]))].
statement(if(_, Branches, Else), _, Context) -->
    { maplist(branch(Context), Branches, CoreBranches), block(Else, Context, Otherwise) },
    [if(CoreBranches, Otherwise)].
statement(for(_, Start, op(_, Direction), Counter, op(_, Comparison), End, Block), Line, _) -->
    { maplist(bound, [Start, Counter, End], [First, Now, Last]),
      operand(Counter, Name-Kind),
      counter_step(Direction, Name-Kind, Line, Step),
      block(Block, [Step], Pass),
      append(Pass, [Step], Body) },
    [assign(Line, Name, First)],
    counted_loop(Line, primitive(Comparison, Now, Last), Body).
statement(foreach(_, Declare, Items, Block), Line, _) -->
    { value(Declare, Name), value(Items, Core), body(Block, Body) },
    (   { waits_in(Block) }
    ->  { Rest = temporary(remaining, _) },
        [assign(Line, Rest, call(runtime(remaining), [Core]))],
        counted_loop(Line, Rest, [assign(Line, Name, call(slot(Rest, pop), []))|Body])
    ;   [each(Line, Name, call(runtime(each), [Core]), Body)]
    ).
statement(while(_, Condition, Block), Line, _) -->
    { awaited_test(Condition, Test), call_line(Condition, Line, CallLine), body(Block, Body) },
    counted_loop(CallLine, Test, Body).
statement(break(_), Line, _) -->
    [break(Line)].
statement(continue(_), Line, Step) -->
    Step,
    [continue(Line)].
statement(return(_, none), Line, _) -->
    [return(Line, none)].
statement(return(_, Value), Line, _) -->
    { awaited(Value, Core), call_line(Value, Line, CallLine) },
    [return(CallLine, Core)].
statement(wait(_, Turns), Line, _) -->
    { value(Turns, Core) },
    [wait(Line, call(runtime(turns), [Core]))].
statement(wait_until(_, Condition, Patience), Line, _) -->
    { test(Condition, Test),
      ( Patience == none -> Rest = [] ; value(Patience, Turns), Rest = [later(Turns)] ) },
    [wait(Line, call(runtime(until), [later(Test)|Rest]))].

%   A call ends before the target is found and read.
assigned(Value, Line, Result-any) --> { waiting_call(Value) }, !,
    { awaited(Value, Core), call_line(Value, Line, CallLine), Result = temporary(call, result) },
    [assign(CallLine, Result, Core)].
assigned(Value, _, Operand) --> { operand(Value, Operand) }.

combining(+=, +).
combining(-=, -).

holder_and_key(entry(_, Holder, name(_, Name)), [Core, string(Name)]) :- value(Holder, Core).
holder_and_key(index(_, Holder, Index), Place) :- maplist(value, [Holder, Index], Place).

named_if_read(typed(_, declare(_, _, Binding), _), Core, Line) -->
    (   { Binding = binding(_, _, _, _, use(Read, _)), Read == true }
    ->  { variable(Binding, Name) },
        [assign(Line, Name, Core)]
    ;   [do(Line, Core)]
    ).

defined(Statement, made(Kind, Name, From, Kind), Captured) :-
    made(Statement, made(Kind, Name, at(From, _, _), _, _, Captured)).

branch(Context, branch(At, sited(_, Site, Condition), Block), branch(Line, Core, Body)) :- !,
    branch(Context, branch(At, Condition, Block), branch(Line, Test, Body)),
    site_first(Site, Test, Core).
branch(Context, branch(at(_, _, Line), Condition, Block), branch(CallLine, Test, Body)) :-
    awaited_test(Condition, Test),
    call_line(Condition, Line, CallLine),
    block(Block, Context, Body).

bound(Node, Core) :-
    operand(Node, Value-Kind),
    ( numeric(Kind) -> Core = Value ; Core = call(runtime(bound), [Value]) ).

counter_step(Direction, Name-Kind, Line, Step) :-
    ( Direction == '>>' -> Op = (+) ; Op = (-) ),
    (   Kind == number
    ->  Step = step(Line, Name, Op)
    ;   updated(Op, Name-Kind, number(1)-number, Next),
        Step = assign(Line, Name, Next)
    ).

%   Each pass counts towards the limit on work.
counted_loop(Line, boolean(true), Body) --> !, [while(Line, call(runtime(next_pass), []), Body)].
counted_loop(Line, Test, Body) --> [while(Line, chain(and, [Test, call(runtime(next_pass), [])]), Body)].

%!  made(+Statement, -Made) is semidet.
%   Made is made(Kind, Name, At, Parameters, Clauses, CapturedNames), if the statement makes a plan or a perception.
made(new_plan(At, _, typed(_, declare(_, Name, _), _), Parameters, Clauses, Bindings),
     made(plan, Name, At, Parameters, Clauses, Captured)) :-
    maplist(variable, Bindings, Captured).
made(new_perception(At, name(_, Name), Clauses, Bindings), made(perception, Name, At, [], Clauses, Captured)) :-
    maplist(variable, Bindings, Captured).
