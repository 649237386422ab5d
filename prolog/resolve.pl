:- encoding(utf8).
:- module(resolve, [resolve/3, expected_labels/2]).
:- use_module(ast).
:- use_module(tables/clauses).
:- use_module(tables/commands).

/** <module> What each name in a module refers to

Binds the open arguments of the tree, for the checks, the translation and the editor. It never fails on a
wrong program: it records what it found, and the checks judge that.

    Binding     binding(Kind, Name, At, Hidden, Use)
                Kind: variable, counter, item, parameter, event, error, belief or plan(Mode)
                Hidden: none, or hides(Kind, At, Count): what had this name just before, and how many had it
                Use: use(Read, Assigned), each `true` or left unbound
    Reference   local(Binding), captured(Binding) from outside the enclosing plan or perception,
                itself (a bare name that stands for itself), or undeclared
    Captured    the bindings that a plan or perception copies when it is made
    Target      builtin(Group, Labels), own(Labels), used(Link, Labels) or unknown

    Note        undeclared(At, Name, Names, Within), where Within is `rule` or `code`;
                or bare_key(At, Binding) for a key spelled like a visible name

A scope is scope(Names, Frames, Shared). Names maps a name to Binding-Depth, where Depth counts the
plans and perceptions around its declaration; Frames holds what each has captured so far, innermost first.
Shared is shared(Commands, Notes). Frames and Notes grow in place.
*/

%!  resolve(+Module, +Imported, -Notes) is det.
%   Imported lists imported(Name, Labels, Link), the commands of used modules; a later one hides an earlier.
resolve(module(_, _, _, Sections), Imported, Notes) :-
    commands(Sections, Imported, Commands),
    empty_assoc(Names),
    Shared = shared(Commands, []),
    maplist(section(scope(Names, [], Shared)), Sections),
    arg(2, Shared, LatestFirst),
    reverse(LatestFirst, Notes).

note(scope(_, _, Shared), Note) :-
    arg(2, Shared, Notes),
    setarg(2, Shared, [Note|Notes]).

note_in_rule(Scope, undeclared(At, Name, Names, _)) :- !, note(Scope, undeclared(At, Name, Names, rule)).
note_in_rule(Scope, Note) :- note(Scope, Note).

commands(Sections, Imported, Commands) :-
    findall(Name-used(Link, Labels), member(imported(Name, Labels, Link), Imported), Used),
    findall(Name-own(Labels), own_command(Sections, Name, Labels), Own),
    reverse(Own, FirstLast),
    append(Used, FirstLast, Pairs),
    empty_assoc(Empty),
    foldl(put_pair, Pairs, Empty, Commands).

own_command(Sections, Name, Labels) :-
    member(section(_, _, Items), Sections),
    member(definition(_, name(_, Name), Parameters, _), Items),
    Name \== 'SendMessage',
    findall(Label, member(declare(_, Label, _), Parameters), Labels).

put_pair(Key-Value, Before, After) :- put_assoc(Key, Before, Value, After).

section(Scope, section(_, _, Items)) :- !, foldl(statement, Items, Scope, _).
section(_, broken(_)).

%   statement(+Statement, +Scope, -ScopeAfter)
statement(definition(_, _, Parameters, Body), Scope, Scope) :- !,
    foldl(declare(parameter), Parameters, Scope, Inner),
    walk(Inner, Body).
statement(new_var(_, Declare, Value), Scope, After) :- !,
    walk(Scope, Value),
    declare(variable, Declare, Scope, After).
statement(assign(_, var(At, Name, Reference), _, Value), Scope, Scope) :- !,
    walk(Scope, Value),
    lookup(Scope, At, Name, Reference),
    mark(use(_, true), Reference).
statement(new_belief(_, _, Declare, Key, Clauses), Scope, After) :- !,
    walk(Scope, [Key|Clauses]),
    declare_made(belief, Declare, Scope, After).
statement(new_rule(_, _, Key, Data, Steps), Scope, Scope) :- !,
    Scope = scope(_, _, shared(Commands, _)),
    empty_assoc(Nothing),
    Own = shared(Commands, []),
    foldl(step, Steps, scope(Nothing, [], Own), Inner),
    walk(Inner, [Key, Data]),
    arg(2, Own, LatestFirst),
    reverse(LatestFirst, Notes),
    maplist(note_in_rule(Scope), Notes).
statement(new_plan(_, Mode, Declare, Parameters, Clauses, Captured), Scope, After) :- !,
    clauses(Parameters, Clauses, Captured, Scope),
    declare_made(plan(Mode), Declare, Scope, After).
statement(new_perception(_, _, Clauses, Captured), Scope, Scope) :- !,
    clauses([], Clauses, Captured, Scope).
statement(for(_, Start, _, Declare, _, End, Body), Scope, Scope) :- !,
    walk(Scope, Start),
    declare(counter, Declare, Scope, Inner),
    walk(Inner, [End, Body]).
statement(foreach(_, Declare, Items, Body), Scope, Scope) :- !,
    walk(Scope, Items),
    declare(item, Declare, Scope, Inner),
    walk(Inner, Body).
statement(Other, Scope, Scope) :-
    walk(Scope, Other).

step(step_foreach(_, Declare, Items), Scope, After) :-
    walk(Scope, Items),
    declare(item, Declare, Scope, After).
step(step_with(_, Declare, Value), Scope, After) :-
    walk(Scope, Value),
    declare(variable, Declare, Scope, After).
step(step_if(_, Condition), Scope, Scope) :-
    walk(Scope, Condition).

clauses(Parameters, Clauses, Captured, scope(Names, Frames, Shared)) :-
    empty_assoc(Nothing),
    Frame = frame(Nothing, []),
    foldl(declare(parameter), Parameters, scope(Names, [Frame|Frames], Shared), WithParameters),
    foldl(declare_event, Clauses, WithParameters, Inner),
    maplist(plan_clause(Inner), Clauses),
    arg(2, Frame, LatestFirst),
    reverse(LatestFirst, Captured).

declare_event(clause(_, _, events(_, _, Declare)), Scope, After) :- Declare \== none, !,
    declare(event, Declare, Scope, After).
declare_event(_, Scope, Scope).

%   A variable such as Error has no declare/3 node: its binding has the range of the clause's name.
plan_clause(Scope, clause(_, name(At, Name), Body)) :- clause_trait(Name, fault(Variable)), !,
    declare(error, declare(At, Variable, _), Scope, Inner),
    walk(Inner, Body).
plan_clause(Scope, Clause) :-
    walk(Scope, Clause).

%   walk(+Scope, +Part) resolves anything that declares nothing for what follows it.
walk(_, Part) :- \+ compound(Part), !.
walk(_, at(_, _, _)) :- !.
walk(_, name(_, _)) :- !.
walk(_, number(_, _)) :- !.
walk(_, string(_, _)) :- !.
walk(_, declare(_, _, _)) :- !.
walk(Scope, [Part|Parts]) :- !,
    walk(Scope, Part),
    walk(Scope, Parts).
walk(Scope, block(_, Statements)) :- !,
    foldl(statement, Statements, Scope, _).
walk(Scope, var(At, Name, Reference)) :- !,
    read_name(Scope, At, Name, Reference).
walk(Scope, word(At, Name)) :- !,
    Scope = scope(Names, _, _),
    (   get_assoc(Name, Names, Binding-_)
    ->  note(Scope, bare_key(At, Binding))
    ;   true
    ).
walk(Scope, Belief) :- Belief = new_belief(_, _, _, _, _), !,
    statement(Belief, Scope, _).
walk(Scope, query(_, Value, Steps, Order)) :- !,
    foldl(step, Steps, Scope, Inner),
    walk(Inner, [Value, Order]).
walk(Scope, Command) :- Command = command(_, name(_, Name), Options, Arguments, Target), !,
    target(Scope, Name, Target),
    options(Target, Options, Scope),
    (   Target = builtin(goals, _)
    ->  walk(Scope, Arguments)      % whatever their labels, since a goal's plans are found only when it is called
    ;   ( expected_labels(Command, Labels) -> true ; Labels = [] ),
        foldl(argument(Scope), Arguments, Labels, _)
    ).
walk(Scope, Node) :-
    Node =.. [_, _|Parts],
    walk(Scope, Parts).

target(scope(_, _, shared(Commands, _)), Name, Target) :- get_assoc(Name, Commands, Found), !, Target = Found.
target(_, Name, builtin(Group, Labels)) :- builtin(Name, Group, Labels, _), !.
target(_, _, unknown).

%!  expected_labels(+Command, -Labels) is semidet.
%   The labels that a resolved command takes, given its options. Fails when that cannot be told,
%   as for a goal, whose plans are found when it is called.
expected_labels(command(_, name(_, Name), _, _, builtin(orders, Own)), Labels) :-
    \+ order_option(Name, 'Group', _), !,
    Labels = Own.
expected_labels(command(_, _, Options, _, Target), Labels) :- labels(Target, Options, Labels).

labels(builtin(message, _), Options, [Label]) :- !,
    Options = [option(_, Type, _)|_],
    once(message_type(Type, Label-_, _, _)).
labels(builtin(marks, _), Options, Labels) :- !,
    Options = [option(_, Shape, _)|_],
    once(mark_shape(Shape, Takes, _, _)),
    pairs_keys(Takes, Labels).
labels(builtin(goals, _), _, _) :- !, fail.
labels(builtin(orders, Labels), Options, ['Ids'|Labels]) :-
    memberchk(option(_, 'Group', _), Options), !.
labels(builtin(_, Labels), _, Labels).
labels(own(Labels), _, Labels).
labels(used(_, Labels), _, Labels).

options(builtin(Group, _), [First|Others], Scope) :- memberchk(Group, [message, goals]), !,
    ( Group == goals -> goal(Scope, First) ; option(Scope, First) ),
    (   Others = [Receiver|Rest]
    ->  receiver(Scope, Receiver),
        maplist(option(Scope), Rest)
    ;   true
    ).
options(_, Options, Scope) :-
    maplist(option(Scope), Options).

goal(Scope, option(At, Name, Reference)) :- \+ stands_for_itself('PlanName', Name, Scope), !,
    read_name(Scope, At, Name, Reference).
goal(Scope, Option) :- option(Scope, Option).

receiver(Scope, option(At, Name, Reference)) :- Name \== 'Broadcast', !,
    read_name(Scope, At, Name, Reference).
receiver(Scope, Option) :- option(Scope, Option).

option(_, option(_, _, itself)) :- !.
option(Scope, Group) :- walk(Scope, Group).

argument(Scope, argument(_, Written, Value), Labels, Rest) :-
    (   Labels = [Expected|Rest]
    ->  true
    ;   Expected = no(label), Rest = []
    ),
    (   Value = var(_, Name, Reference), likely_label(Expected, Written, Label), stands_for_itself(Label, Name, Scope)
    ->  Reference = itself
    ;   walk(Scope, Value)
    ).

%   In a call that is wrong, a bare name gets the benefit of the doubt, so that one mistake gives one error.
likely_label(Expected, _, Expected).
likely_label(_, name(_, Written), Written).
likely_label(no(label), none, 'PlanName').

%   `?` is the placeholder at an editor's cursor. It is looked up, so that a note lists the visible names.
stands_for_itself(Label, Name, scope(Names, Frames, _)) :-
    Name \== '?',
    name_label(Label, _),
    \+ ( get_assoc(Name, Names, binding(Kind, _, _, _, _)-Depth),
         means_its_value(Kind, Label, Depth, Frames) ).

%   A stored plan made outside this clause is looked up in the agent, which may have replaced it since.
means_its_value(plan(Mode), Label, Depth, Frames) :- !,
    Label == 'Plan',
    ( Mode == unstored ; length(Frames, Depth) ).
means_its_value(Kind, _, _, _) :- Kind \== belief.

read_name(Scope, At, Name, Reference) :-
    lookup(Scope, At, Name, Reference),
    mark(use(true, _), Reference).

mark(_, undeclared) :- !.
mark(Use, Reference) :- arg(1, Reference, binding(_, _, _, _, Use)).

lookup(Scope, At, Name, Reference) :-
    Scope = scope(Names, Frames, _),
    (   get_assoc(Name, Names, Binding-Depth)
    ->  length(Frames, Here),
        Crossed is Here - Depth,
        capture(Crossed, Frames, Binding),
        ( Crossed =:= 0 -> Reference = local(Binding) ; Reference = captured(Binding) )
    ;   Reference = undeclared,
        note(Scope, undeclared(At, Name, Names, code))
    ).

capture(0, _, _) :- !.
capture(Crossed, [Frame|Frames], Binding) :-
    Frame = frame(Seen, Captured),
    arg(2, Binding, Name),
    (   get_assoc(Name, Seen, _)
    ->  true
    ;   put_assoc(Name, Seen, true, More),
        setarg(1, Frame, More),
        setarg(2, Frame, [Binding|Captured]),
        Further is Crossed - 1,
        capture(Further, Frames, Binding)
    ).

declare(Kind, Declare, scope(Names, Frames, Shared), scope(After, Frames, Shared)) :-
    bind(Kind, Declare, Names),
    Declare = declare(_, Name, Binding),
    length(Frames, Depth),
    put_assoc(Name, Names, Binding-Depth, After).

bind(Kind, declare(At, Name, binding(Kind, Name, At, Hidden, use(_, _))), Names) :-
    (   get_assoc(Name, Names, binding(OldKind, _, OldAt, Older, _)-_)
    ->  ( Older = hides(_, _, Before) -> Count is Before + 1 ; Count = 1 ),
        Hidden = hides(OldKind, OldAt, Count)
    ;   Hidden = none
    ).

%   A belief or plan gives its name a meaning only where no variable has it.
declare_made(Kind, Declare, Scope, Scope) :-
    Declare = declare(_, Name, _),
    Scope = scope(Names, _, _),
    get_assoc(Name, Names, binding(Visible, _, _, _, _)-_),
    Visible \= belief, Visible \= plan(_), !,
    bind(Kind, Declare, Names).
declare_made(Kind, Declare, Scope, After) :-
    declare(Kind, Declare, Scope, After).
