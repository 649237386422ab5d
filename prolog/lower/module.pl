:- encoding(utf8).
:- module(lower, [lower/3]).
:- use_module('../ast').
:- use_module('../tables/clauses').
:- use_module(expressions).
:- use_module(goals).
:- use_module(rules).
:- use_module(sites).
:- use_module(statements).
:- use_module(traced).

/** <module> The second pass: from a typed tree to the core, a small language of functions that call the runtime

Every choice that makes a program faster is made in this pass. In the core all checks are calls of the runtime,
and nothing else can fault. Line is a line of the source, or `none` for a statement that cannot fault.

    module(Name, [Statement], [Definition])     the statements link it to other modules

    Definition  function(Name, [Name], [Statement])
                registered(Expr, Function)      the name stands for what Expr makes of the function
                assign(none, Name, Expr)

    Statement   do(Line, Expr)   assign(Line, Name, Expr)   step(Line, Name, + or -)
                if([branch(Line, Expr, [Statement])], [Statement] or none)
                while(Line, Expr, [Statement])   each(Line, Name, Expr, [Statement])
                break(Line)   continue(Line)   return(Line, Expr or none)
                wait(Line, Expr)                suspends the function
                guarded(Expr, [Statement])      Expr takes the fault that ends these

    Expr        Name   null   boolean(Truth)   number(Number)   string(Text)
                list([Expr])   tuple([Expr])   record([pair(Expr, Expr)])
                call(Expr, [Expr or named(Keyword, Expr)])
                later(Expr)                     a function that evaluates Expr when it is called
                result_of(Expr)                 suspends the function for a call; its statement evaluates it first
                slot(Expr, Atom)                a part of an object of the runtime
                belief_entry(Expr, Expr)        of what is known to be a belief
                primitive(Op, Expr, Expr)       + - * % < <= > >= == != where they need no check
                minus(Expr)   not(Expr)   is_null(Expr)
                chain(and or or, [Expr])        the operand that decides; truth(Expr) makes it a boolean
                either([Expr], Expr, Expr)      the first of the two if all of the guards hold, and else the second
                has_type(Expr, Expr)            a guard: the value is of one of the runtime's types
                kept(Expr)                      only in a first guard: `it` is this value in the rest of the either/3,
                                                whose last part is a call that does the whole job without a guard
                spelling(Name)                  the name, as a string

    Name        me   module   it                the agent; the module being defined; see kept/1
                runtime(Atom)   command(Atom)   section(Atom)
                variable(Atom, Ordinal)         Ordinal counts it and the variables that it hides
                made(Kind, Atom, From, Part)    the plan or perception at that offset, or one of its clauses
                temporary(Purpose, Tag)         an unbound Tag will get a value of its own within the function
*/

%!  lower(+Typed, +Facts, -Core) is det.
%   The module has no errors. bridge/translating.pl describes the facts.
lower(Module, Facts, module(Name, Links, Definitions)) :-
    Module = module(_, name(_, Name), _, Sections),
    once(phrase(( used(Module, Facts), spawner(Module, Facts) ), Links)),
    once(phrase(foldl(section(Facts), Sections), Definitions)).

used(_, Facts) --> { memberchk(uses([]), Facts) }.
used(Module, Facts) -->
    { memberchk(uses(Links), Facts),
      findall(string(Link), member(Link, Links), Strings),
      findall(assign(none, command(Name), call(slot(module, borrow), [string(Link), string(Name)])),
              node(Module, command(_, name(_, Name), _, _, used(Link, _))),
              Calls),
      sort(Calls, Borrowed) },
    [do(none, call(slot(module, uses), Strings))],
    Borrowed.

spawner(Module, Facts) -->
    { memberchk(spawns(Spawned), Facts),
      node(Module, command(_, name(_, 'Spawn'), _, _, builtin(_, _))),
      findall(pair(string(Name), string(Link)), member([Name, Link], Spawned), Pairs) },
    [assign(none, command('Spawn'), call(slot(module, spawner), [record(Pairs)]))].
spawner(_, _) --> [].

section(Facts, section(_, name(_, 'InitCommands'), Definitions)) --> !,
    foldl(definition(Facts), Definitions).
section(Facts, section(At, name(_, Name), Statements)) -->
    plans_and_perceptions(Statements, '', Facts),
    rule_definitions(Statements),
    with_sites(Facts, function(section(Name), Name, []), block(At, Statements), block(_, Marked)),
    { maplist(init_statement, Marked, Lists), append(Lists, Body) },
    [registered(call(slot(module, section), [string(Name)]), function(section(Name), [me], Body))].

definition(_, definition(_, name(_, Name), Parameters, none)) --> !,
    { findall(string(Label), member(typed(_, declare(_, Label, _), _), Parameters), Labels) },
    [assign(none, command(Name), call(slot(module, world_command), [string(Name)|Labels]))].
definition(Facts, definition(_, name(_, Name), Parameters, Block)) -->
    { maplist(value, Parameters, Names), convlist(visible, Names, Visible) },
    with_sites(Facts, function(command(Name), 'Command', Visible), Block, Marked),
    { body(Marked, Body) },
    [registered(call(slot(module, command), [string(Name)]), function(command(Name), [me|Names], Body))].

%   Each plan and perception is defined once, outside the clause that makes it. Its path, such as
%   `Main/Execute/Inner#2`, lets a reload find it again after an edit has moved it.
plans_and_perceptions(Statements, Prefix, Facts) -->
    { phrase(flattened(Statements), All),
      convlist(made, All, Made),
      empty_assoc(Counts),
      foldl(path(Prefix), Made, Paths, Counts, _) },
    foldl(plan_or_perception(Facts), Made, Paths).

path(Prefix, made(Kind, Name, _, _, _, _), Path, Before, After) :-
    (   get_assoc(Kind-Name, Before, Earlier)
    ->  Count is Earlier + 1, atomic_list_concat([Prefix, Name, #, Count], Path)
    ;   Count = 1, atom_concat(Prefix, Name, Path)
    ),
    put_assoc(Kind-Name, Before, Count, After).

plan_or_perception(Facts, Made, Path) -->
    { Made = made(Kind, Name, at(From, _, Line), Declares, Clauses, Captured),
      maplist(value, Declares, Own),
      event_parameters(Clauses, Event),
      append([Captured, [me], Own, Event], Parameters),
      with_conditions(Clauses, Lowered) },
    foldl(clause(Facts, Made, Parameters), Lowered, Settings),
    { findall(Setting, ( call_setting(Made, Setting) ; reload_setting(Made, Path, Setting) ), Others),
      append([[string(Name), named(line, number(Line))]|Settings], Arguments),
      append(Arguments, Others, All) },
    [assign(none, made(Kind, Name, From, Kind), call(slot(module, Kind), All))],
    foldl(nested(Facts, Path), Clauses).

nested(Facts, Path, clause(_, name(_, Name), block(_, Statements))) --> !,
    { atomic_list_concat([Path, /, Name, /], Prefix) },
    plans_and_perceptions(Statements, Prefix, Facts).
nested(_, _, _) --> [].

call_setting(made(_, _, _, Declares, _, _), named(parameters, tuple(Labels))) :-
    findall(string(Label), member(typed(_, declare(_, Label, _), _), Declares), Labels),
    Labels \== [].
call_setting(made(_, _, _, _, Clauses, _), named(Keyword, number(Line))) :-
    member(Name-Keyword, ['While'-maintained_line, 'Deadline'-deadline_line]),
    memberchk(clause(at(_, _, Line), name(_, Name), _), Clauses).

reload_setting(made(_, Name, _, _, _, _), Path, named(path, string(Path))) :-
    Path \== Name.
reload_setting(made(_, _, _, _, _, Captured), _, named(captures, tuple(Spellings))) :-
    bagof(spelling(Name), member(Name, Captured), Spellings).
reload_setting(made(_, _, _, _, Clauses, _), _, named(endless, boolean(true))) :-
    clause_value('Execute', Clauses, Block),
    once(waits_in_endless_loop(Block)).

waits_in_endless_loop(block(_, Statements)) :-
    phrase(flattened(Statements), All),
    member(while(_, Condition, Body), All),
    awaited_test(Condition, Test),
    Test == boolean(true),
    waits_in(Body).

%   A plan's While is a part of its conditions too, after its VerifyConditions.
with_conditions(Clauses, [clause(At, name(At, 'VerifyConditions'), all(Conditions))|Others]) :-
    memberchk(clause(At, name(_, 'While'), While), Clauses), !,
    (   select(clause(_, name(_, 'VerifyConditions'), Verify), Clauses, Others)
    ->  exclude(==(none), [Verify, While], Conditions)
    ;   Others = Clauses, Conditions = [While]
    ).
with_conditions(Clauses, Clauses).

event_parameters(Clauses, Parameters) :-
    (   memberchk(clause(_, _, events(_, _, Declare)), Clauses)
    ->  ( Declare == none -> Name = temporary(unnamed, event) ; value(Declare, Name) ),
        Parameters = [Name]
    ;   Parameters = []
    ).

%   clause(+Facts, +Made, +Parameters, +Clause, -Settings)// gives the clause's function, if it has one.
clause(_, _, _, clause(_, _, none), []) --> !.
clause(Facts, made(Kind, Owner, at(From, _, _), _, _, _), Parameters, Clause, [named(Keyword, Setting)]) -->
    { Clause = clause(_, name(_, Name), Value), clause_type(Name, _, Form, Keyword, _, _) },
    (   { code(Form, Value, Code) }
    ->  { Setting = made(Kind, Owner, From, Keyword),
          fault_parameters(Clause, Fault),
          pairs_values(Fault, Last), append(Parameters, Last, All),
          convlist(visible, Parameters, Own), append(Own, Fault, Visible) },
        with_sites(Facts, function(Setting, Name, Visible), Code, Marked),
        { Marked = all(Conditions) -> conditions(Conditions, Facts, Body) ; body(Marked, Body) },
        [function(Setting, All, Body)]
    ;   { setting(Value, Setting) }
    ), !.

code(block, Block, Block).
code(condition, all(Conditions), all(Conditions)) :- !.
code(condition, Condition, all([Condition])).

visible(variable(Atom, Ordinal), Atom-variable(Atom, Ordinal)).

%   Each is a statement of its own, so that a fault in it has its line.
conditions([Condition|Later], Facts, Body) :-
    at(Condition, at(_, _, Line)),
    condition(Condition, Facts, Test),
    (   Later == []
    ->  Body = [return(Line, Test)]
    ;   Body = [if([branch(Line, not(Test), [return(Line, boolean(false))])], none)|Rest],
        conditions(Later, Facts, Rest)
    ).

condition(sited(_, Site, Condition), Facts, Core) :- !,
    memberchk(traced(Source), Facts),
    traced_test(Source, Condition, Test),
    site_first(Site, Test, Core).
condition(Condition, _, Core) :- test(Condition, Core).

setting(events(_, Names, _), tuple(Strings)) :- !, maplist(setting, Names, Strings).
setting(removal(_, name(_, Name)), string(Event)) :- !, atom_concat(-, Name, Event).
setting(name(_, Name), string(Name)) :- !.
setting(Literal, Core) :- value(Literal, Core).

%   A variable such as Error has no declaration, so its binding is found where the clause uses it.
fault_parameters(clause(_, name(At, Clause), Value), [Variable-Name]) :-
    clause_trait(Clause, fault(Variable)), !,
    (   node(Value, Use),
        ( Use = var(_, Variable, Reference) ; Use = option(_, Variable, Reference) ),
        ( Reference = local(Binding) ; Reference = captured(Binding) ),
        Binding = binding(error, _, At, _, _)
    ->  variable(Binding, Name)
    ;   Name = temporary(unused, error)
    ).
fault_parameters(_, []).
