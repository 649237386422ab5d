:- encoding(utf8).
:- module(summary, [summary/6, shared_names/4]).
:- use_module(ast).
:- use_module(outline).
:- use_module(problems).
:- use_module(resolve).
:- use_module(checks/arguments).

/** <module> What the checks across modules need to know of one module

    Syntax      valid, or invalid(Offset, Words): where the first syntax error is, and the words of the file
                that did not reach the tree
    Interface   interface(Name, Uses, Defined, Called, State, Outline)
                Defined: plan(Name), perception(Name) and command(Name, Labels); Called: names of commands
                State: complete; after a syntax error incomplete, or uses_unknown if it may have hit the Uses line
                Outline: see outline.pl
    Supplies    what it creates or triggers: plan(N), perception(N), belief(N) and trigger(N); any_trigger for a
                computed name; option(Goal, Labels) for a plan that can be called; address(N) for a module in `!Agents`;
                unread(Word) for a word lost to a syntax error, which may have been any of these
    Needs       what some module must supply, as need(What, Place). What is plan(N), perception(N), belief(N),
                trigger(N, Goals, Labels) or call(Command, Goal, WrittenLabels), and Place is where
                it is named: bare(At) or quoted(At). A summary knows no used module, so a need may be wrapped in
                unless(Condition, Need): hidden(Command) by a used module's, or goal(N) if the modules have plans for it
    Spawned     name(At, Name) for each module that a Spawn spells out
*/

%!  summary(+ResolvedModule, +Syntax, -Interface, -Supplies, -Needs, -Spawned) is det.
summary(Module, Syntax, interface(Name, Uses, Defined, Called, State, Outline), Supplies, Needs, Spawned) :-
    Module = module(_, Header, Written, _),
    ( Header = name(_, Name) -> true ; Name = '' ),
    findall(name(At, Used), member(name(At, Used), Written), Uses),
    state(Syntax, Module, State),
    findall(Fact, ( node(Module, Node), ( fact(Node, Fact) ; outline_fact(Node, Fact) ) ), Facts),
    outline(Facts, Outline),
    setof_or_empty(Definition, member(defines(Definition), Facts), Defined),
    setof_or_empty(Command, member(calls(Command), Facts), Called),
    setof_or_empty(Supply, supplied(Facts, Syntax, Supply), Supplies),
    findall(Need, ( Syntax == valid, member(Need, Facts), is_need(Need) ), Needs),
    findall(Child, member(spawns(Child), Facts), Spawned).

%!  shared_names(+Name, +Supplies, +Needs, -Names) is det.
%   The names by which the module could have to do with another.
shared_names(Own, Supplies, Needs, Names) :-
    append(Supplies, Needs, Facts),
    setof_or_empty(Name, ( Name = Own ; member(Fact, Facts), shared_name(Fact, Name) ), Names).

shared_name(belief(Name), Name).
shared_name(plan(Name), Name).
shared_name(address(Name), Name).
shared_name(call(_, Name, _), Name).
shared_name(need(What, _), Name) :- shared_name(What, Name).
shared_name(unless(_, Need), Name) :- shared_name(Need, Name).

is_need(need(_, _)).
is_need(unless(_, _)).

setof_or_empty(Template, Goal, Set) :- findall(Template, Goal, All), sort(All, Set).

supplied(Facts, _, Supply) :- member(supplies(Supply), Facts).
supplied(_, invalid(_, Words), unread(Word)) :- member(Word, Words).

state(valid, _, complete).
state(invalid(Offset, Words), module(_, _, Uses, Sections), State) :-
    (   Sections = [section(at(From, _, _), _, _)|_],
        From =< Offset,
        \+ ( Uses == [], memberchk('Uses', Words) )
    ->  State = incomplete
    ;   State = uses_unknown
    ).

fact(definition(_, name(_, Name), Parameters, _), defines(command(Name, Labels))) :-
    findall(Label, member(declare(_, Label, _), Parameters), Labels).
fact(new_plan(_, stored, declare(_, Name, _), _, _, _), defines(plan(Name))).
fact(new_plan(_, _, declare(_, Name, _), _, _, _), supplies(plan(Name))).
fact(new_plan(_, _, declare(At, Name, _), Parameters, Clauses, _), need(trigger(Name, Goals, Labels), bare(At))) :-
    Name \== 'Dying',
    \+ clause_value('On', Clauses, _),
    findall(Goal, clause_value('Achieves', Clauses, name(_, Goal)), Goals),
    findall(Label, member(declare(_, Label, _), Parameters), Labels).
fact(new_plan(At, Mode, Declare, Parameters, Clauses, Captured), supplies(option(Goal, Labels))) :-
    serves(new_plan(At, Mode, Declare, Parameters, Clauses, Captured), Goal, Labels).
fact(clause(_, name(_, 'Achieves'), name(_, Goal)), supplies(plan(Goal))).
fact(new_perception(_, name(_, Name), _, _), defines(perception(Name))).
fact(new_perception(_, name(_, Name), _, _), supplies(perception(Name))).
fact(new_belief(_, _, declare(_, Name, _), _, _), supplies(belief(Name))).
fact(new_rule(_, name(_, Name), _, _, _), supplies(belief(Name))).
fact(remove_plan(_, name(At, Name)), need(plan(Name), bare(At))).
fact(remove_perception(_, name(At, Name)), need(perception(Name), bare(At))).
fact(remove_belief(_, name(At, Name), _), need(belief(Name), bare(At))).
fact(beliefs(_, name(At, Name)), need(belief(Name), bare(At))).
fact(belief(_, name(At, Name), _), need(belief(Name), bare(At))).
fact(events(_, Names, _), need(belief(Name), bare(At))) :- member(name(At, Name), Names).
fact(removal(_, name(At, Name)), need(belief(Name), bare(At))).
fact(command(_, name(_, Name), _, _, _), calls(Name)).
fact(command(_, name(_, 'Spawn'), _, [argument(_, _, Value)], builtin(_, _)), spawns(name(At, Name))) :-
    spelled_name(Value, Name, Place),
    arg(1, Place, At).
fact(command(_, name(_, 'Agents'), _, [argument(_, _, Value)], builtin(_, _)), supplies(address(Name))) :-
    spelled_name(Value, Name, _).
fact(command(_, _, [Goal|_], _, builtin(goals, _)), supplies(Supply)) :-
    ( spelled_goal(Goal, Name, _) -> Supply = trigger(Name) ; Supply = any_trigger ).
fact(command(_, name(_, Name), [Option|Receivers], Arguments, builtin(goals, _)), unless(hidden(Name), Need)) :-
    spelled_goal(Option, Goal, Place),
    written_labels(Arguments, Written),
    Call = need(call(Name, Goal, Written), Place),
    ( Receivers == [], Place = bare(_) -> Need = unless(goal(Goal), Call) ; Need = Call ).
fact(command(At, Name, Options, Arguments, builtin(Group, Plain)), Fact) :-
    memberchk(Group, [mind, message]),
    Arguments = [argument(_, _, Value)],
    Command = command(At, Name, Options, Arguments, builtin(Group, Plain)),
    once(expected_labels(Command, [Label])),
    argument_fact(Command, Label, Value, Fact).

argument_fact(command(_, name(_, Command), _, _, _), Label, Value, unless(hidden(Command), need(What, Place))) :-
    spelled_name(Value, Name, Place),
    named(Label, Name, What).
argument_fact(Command, _, Value, supplies(Supply)) :-
    may_trigger(Command),
    (   ( spelled_name(Value, Name, _) ; made_as(Value, plan(_), Name) )
    ->  Supply = trigger(Name)
    ;   Supply = any_trigger
    ).

named('PlanName', Name, plan(Name)).
named('Plan', Name, plan(Name)).
named('PerceptionName', Name, perception(Name)).

may_trigger(command(_, name(_, 'Trigger'), _, _, _)).
may_trigger(command(_, name(_, 'SendMessage'), [option(_, Type, _)|_], _, _)) :- memberchk(Type, ['Achieve', 'TellHow']).

spelled_name(var(At, Name, itself), Name, bare(At)).
spelled_name(string(At, Text), Name, quoted(At)) :- atom_string(Name, Text).

spelled_goal(option(At, Name, itself), Name, bare(At)).
spelled_goal(group(_, string(At, Text)), Name, quoted(At)) :- atom_string(Name, Text).

made_as(var(_, Name, Reference), Kind, Name) :- compound(Reference), arg(1, Reference, binding(Kind, _, _, _, _)).
