:- encoding(utf8).
:- module(translate_statements, [body/3, init_statements//1, captured_names/2]).
:- use_module('../ast').
:- use_module(expressions).
:- use_module(names).

/** <module> Statements

The context is in(Owner, Step): whether they are a clause's or a command's, and the statements that move the
innermost loop on, which a `continue` must run too.
*/

%   Python nests each `elif` inside the one before, and limits nesting.
longest_elif_chain(12).

%!  body(+Owner, +Block, -Statements) is det.
body(Owner, Block, Statements) :- block(Block, in(Owner, []), Statements).

block(block(_, Statements), Context, Pythons) :- phrase(statements(Statements, Context), Pythons).

statements([], _) --> [].
statements([Statement|Statements], Context) -->
    { at(Statement, at(_, _, Line)) },
    statement(Statement, Line, Context), !,
    statements(Statements, Context).

%!  init_statements(+Statements)// is det.
%   A fault ends one of these alone, and leaves null in the name that it would have made.
init_statements([]) --> [].
init_statements([Statement|Statements]) -->
    { phrase(statements([Statement], in(clause, [])), Pythons) },
    (   { Pythons = [line(_, assign(Name, _))] }
    ->  [line(none, assign(Name, id('None')))]
    ;   []
    ),
    [suite(none, with(call(runtime('Contained'), [id(me)])), Pythons)],
    init_statements(Statements).

statement(do(_, Command), Line, _) -->
    { value(Command, Python) },
    [line(Line, do(Python))].
statement(new_var(_, declare(_, _, Binding), Value), Line, _) -->
    { variable_name(Binding, Name), value(Value, Python, Kind), note_kind(Binding, Kind) },
    [line(Line, assign(Name, Python))].
statement(assign(_, Target, Op, Value), Line, _) -->
    { value(Value, Python, Kind), assignment(Target, Op, Python-Kind, Simple) },
    [line(Line, Simple)].
statement(new_belief(At, Mode, Declare, Key, Clauses), Line, _) -->
    { belief_arguments(new_belief(At, Mode, Declare, Key, Clauses), Arguments),
      ( Mode == stored -> Function = believe ; Function = new_belief ),
      runtime_call(Function, Arguments, Python) },
    made(Declare, Python, Line).
statement(new_plan(At, Mode, Declare, Clauses, Captured), Line, _) -->
    { made_name(new_plan(At, Mode, Declare, Clauses, Captured), plan, Name),
      captured_values(Captured, Values),
      ( Values == [] -> Plan = id(Name) ; runtime_call(capture, [id(Name)|Values], Plan) ),
      ( Mode == stored -> runtime_call(add_plan, [me, Plan], Python) ; Python = Plan ) },
    made(Declare, Python, Line).
statement(new_perception(At, Name, Clauses, Captured), Line, _) -->
    { made_name(new_perception(At, Name, Clauses, Captured), perception, Perception),
      captured_values(Captured, Values) },
    runtime(Line, add_perception, [me, id(Perception)|Values]).
statement(remove_belief(_, name(_, Name), Key), Line, _) -->
    (   { Key == none }
    ->  runtime(Line, forget_all, [me, string(Name)])
    ;   { value(Key, Python) },
        runtime(Line, forget, [me, string(Name), Python])
    ).
statement(remove_plan(_, name(_, Name)), Line, _) -->
    runtime(Line, remove_plan, [me, string(Name)]).
statement(remove_perception(_, name(_, Name)), Line, _) -->
    runtime(Line, remove_perception, [me, string(Name)]).
statement(if(at(From, _, _), Branches, Else), _, Context) -->
    (   { length(Branches, Count), longest_elif_chain(Longest), Count > Longest }
    ->  { atom_concat(undecided__, From, Flag) },
        [line(none, assign(Flag, id('True')))],
        flat_branches(Branches, Flag, Context),
        otherwise(Else, if(id(Flag)), Context)
    ;   branches(Branches, if, Context),
        otherwise(Else, else, Context)
    ).
statement(for(_, Start, op(_, Direction), declare(At, Name, Binding), op(_, Comparison), End, Block), Line, in(Owner, _)) -->
    { Counter = var(At, Name, local(Binding)),
      value(Counter, id(Variable), Kind),
      maplist(bound, [Start, Counter, End], [First, Now, Last]),
      counter_step(Direction, Variable, Kind, Simple),
      Step = [line(Line, Simple)],
      block(Block, in(Owner, Step), Pass),
      append(Pass, Step, Body) },
    [line(Line, assign(Variable, First))],
    loop(Line, infix(Comparison, Now, Last), Body).
statement(foreach(_, declare(_, _, Binding), Items, Block), Line, in(Owner, _)) -->
    { variable_name(Binding, Name),
      value(Items, Python),
      runtime_call(each, [Python], Each),
      block(Block, in(Owner, []), Body) },
    [suite(Line, for(Name, Each), Body)].
statement(while(_, Condition, Block), Line, in(Owner, _)) -->
    { test(Condition, Test), block(Block, in(Owner, []), Body) },
    loop(Line, Test, Body).
statement(break(_), Line, _) -->
    [line(Line, word(break))].
statement(continue(_), Line, in(_, Step)) -->
    lines(Step),
    [line(Line, word(continue))].
statement(return(_, none), Line, _) -->
    [line(Line, word(return))].
statement(return(_, Value), Line, in(Owner, _)) -->
    { value(Value, Python) },
    (   { Owner == command }
    ->  [line(Line, return(Python))]
    ;   [line(Line, do(Python)), line(Line, word(return))]
    ).
statement(wait(_, Turns), Line, _) -->
    { value(Turns, Python), runtime_call(turns, [Python], Wait) },
    [line(Line, yield(Wait))].
statement(wait_until(_, Condition, Patience), Line, _) -->
    { test(Condition, Test),
      ( Patience == none -> Rest = [] ; value(Patience, Turns), Rest = [lambda(Turns)] ),
      runtime_call(until, [lambda(Test)|Rest], Wait) },
    [line(Line, yield(Wait))].

lines(Lines, List, Tail) :- append(Lines, Tail, List).

runtime(Line, Function, Arguments) -->
    { runtime_call(Function, Arguments, Python) },
    [line(Line, do(Python))].

made(declare(_, _, Binding), Python, Line) -->
    (   { Binding = binding(_, _, _, _, use(Read, _)), Read == true }
    ->  { variable_name(Binding, Name) },
        [line(Line, assign(Name, Python))]
    ;   [line(Line, do(Python))]
    ).

captured_names(Captured, Names) :- maplist(variable_name, Captured, Names).

captured_values(Captured, Values) :-
    captured_names(Captured, Names),
    findall(id(Name), member(Name, Names), Values).

assignment(Variable, Op, Value-Kind, assign(Name, Python)) :- Variable = var(_, _, _), !,
    value(Variable, id(Name)),
    (   combining(Op, Operator, _)
    ->  operation(Operator, id(Name)-unknown, Value-Kind, Python, _)
    ;   Python = Value
    ).
assignment(Target, Op, Value-_, do(Python)) :-
    place(Target, Place),
    (   combining(Op, _, Function)
    ->  runtime_call(update, [runtime(Function), Value|Place], Python)
    ;   runtime_call(put, [Value|Place], Python)
    ).

combining('+=', '+', add).
combining('-=', '-', subtract).

place(entry(_, Holder, name(_, Name)), [Python, string(Name)]) :- value(Holder, Python).
place(index(_, Holder, Index), Place) :- maplist(value, [Holder, Index], Place).

branches([], _, _) --> [].
branches([branch(at(_, _, Line), Condition, Block)|Branches], Keyword, Context) -->
    { test(Condition, Test), Header =.. [Keyword, Test], block(Block, Context, Body) },
    [suite(Line, Header, Body)],
    branches(Branches, elif, Context).

flat_branches([], _, _) --> [].
flat_branches([branch(at(_, _, Line), Condition, Block)|Branches], Flag, Context) -->
    { test(Condition, Test), block(Block, Context, Body) },
    [suite(Line, if(chain(and, [id(Flag), Test])), [line(none, assign(Flag, id('False')))|Body])],
    flat_branches(Branches, Flag, Context).

otherwise(none, _, _) --> !.
otherwise(Block, Header, Context) -->
    { block(Block, Context, Body) },
    [suite(none, Header, Body)].

bound(Node, Python) :-
    value(Node, Value, Kind),
    ( Kind == number -> Python = Value ; runtime_call(bound, [Value], Python) ).

counter_step(Direction, Variable, Kind, Simple) :-
    ( Direction == '>>' -> Op = '+' ; Op = '-' ),
    (   Kind == number
    ->  Simple = step(Variable, Op)
    ;   operation(Op, id(Variable)-Kind, number(1)-number, Next, _),
        Simple = assign(Variable, Next)
    ).

loop(Line, Test, Body) -->
    { runtime_call(next_pass, [], Count),
      ( Test == id('True') -> Condition = Count ; Condition = chain(and, [Test, Count]) ) },
    [suite(Line, while(Condition), Body)].
