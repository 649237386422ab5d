:- encoding(utf8).
:- module(editor_allowed, [allowed_statements/2, allowed_clauses/2, allowed_commands/2]).
:- use_module('../checks/effects').
:- use_module('../checks/perceive').
:- use_module('../checks/structure').
:- use_module('../checks/waiting').
:- use_module('../tables/clauses').
:- use_module('../tables/commands').

/** <module> What may stand at the cursor

It is found by showing a sample to the checks, so the two cannot disagree. paths.pl describes a path.
*/

%!  allowed_statements(+Path, -Starts) is det.
%   How a statement may start in the innermost block or section.
allowed_statements(Path, Starts) :-
    findall(Start,
            ( around_statement(Path, Around), sample(Start, at(0, 0, 1), Node), accepted(Node, Around) ),
            Starts).

around_statement(Path, [Holder|Around]) :-
    append(_, [Holder|Around], Path),
    ( Holder = block(_, _) ; Holder = section(_, _, _) ), !.

%!  allowed_clauses(+Path, -Rows) is det.
%   The name, form and help of each clause that the innermost plan, perception or belief may still get.
allowed_clauses(Path, Rows) :-
    findall([Name, Form, Help],
            ( in_owner(Path, Owner, Parameters, Written),
              clause_type(Name, Owner, Form, _, _, Help),
              may_join(Owner, Parameters, Written, Name) ),
            Rows).

%   The clause that holds the cursor is the one being chosen.
in_owner(Path, Owner, Parameters, Written) :-
    append(Inner, [Node|_], Path),
    parts(Node, Owner, Parameters, Clauses), !,
    \+ memberchk(block(_, _), Inner),
    findall(Name, ( member(clause(At, name(_, Name), _), Clauses), \+ memberchk(clause(At, _, _), Inner) ), Written).

parts(new_belief(_, _, _, _, Clauses), belief, [], Clauses).
parts(new_plan(_, _, _, Parameters, Clauses, _), plan, Parameters, Clauses).
parts(new_perception(_, _, Clauses, _), perception, [], Clauses).

%!  allowed_commands(+Path, -Names) is det.
%   The built-in commands that may stand in place of the variable or command at the cursor.
allowed_commands(Path, Names) :-
    findall(Name, ( around_call(Path, Around), builtin(Name, Group, _, _), may_call(Name, Group, Around) ), Names).

around_call([name(_, _), command(_, _, _, _, _)|Around], Around).
around_call([var(At, _, _)|Path], Around) :-
    (   around_statement(Path, Outer), append(_, [Statement|Outer], Path),
        arg(1, Statement, at(From, _, _)), arg(1, At, From)
    ->  Around = [do(At, none)|Outer]
    ;   Around = Path
    ).

may_call(Name, Group, Around) :-
    ( gives_nothing(Group) -> Around = [do(_, _)|_] ; true ),
    ( memberchk(new_rule(_, _, _, _, _), Around) -> rule_may_call(Name) ; true ),
    \+ ( waiting_command(Name),
         Around \= [timed(_, _, _)|_],
         stray_wait(command(_, name(_, Name), [], [], builtin(Group, [])), Around, _, _, _) ).

gives_nothing(output).
gives_nothing(message).
gives_nothing(marks).
gives_nothing(failing).
gives_nothing(orders).

may_join(Owner, Parameters, Written, Name) :-
    go_together(Owner, Parameters, [Name]),
    forall(( member(Other, Written), go_together(Owner, Parameters, [Other]) ),
           go_together(Owner, Parameters, [Other, Name])).

go_together(Owner, Parameters, Names) :-
    At = at(0, 0, 1),
    findall(clause(At, name(At, Name), none), member(Name, Names), Clauses),
    owner(Owner, At, Parameters, Clauses, Node),
    accepted(Node, []).

accepted(Node, Around) :- \+ structure_error(Node, Around, _), \+ perceive_error(Node, Around, _).

owner(belief, At, _, Clauses, new_belief(At, stored, declare(At, x, _), word(At, x), Clauses)).
owner(plan, At, Parameters, Clauses, new_plan(At, stored, declare(At, x, _), Parameters, Clauses, [])).
owner(perception, At, _, Clauses, new_perception(At, name(At, x), Clauses, [])).

sample('+Belief', At, Node) :- owner(belief, At, [], [], Node).
sample('+Rule', At, new_rule(At, name(At, x), word(At, x), none, [])).
sample('+Plan', At, Node) :- owner(plan, At, [], [], Node).
sample('+Perception', At, Node) :- owner(perception, At, [], [], Node).
sample('+Command', At, definition(At, name(At, x), [], none)).
sample('+Var', At, new_var(At, none, none)).
sample('$Belief', At, new_belief(At, unstored, declare(At, x, _), word(At, x), [])).
sample('$Plan', At, new_plan(At, unstored, declare(At, x, _), [], [], [])).
sample('-Belief', At, remove_belief(At, name(At, x), none)).
sample('-Plan', At, remove_plan(At, name(At, x))).
sample('-Perception', At, remove_perception(At, name(At, x))).
sample(if, At, if(At, [], none)).
sample(for, At, for(At, none, none, none, none, none, none)).
sample(foreach, At, foreach(At, none, none, none)).
sample(while, At, while(At, none, none)).
sample(break, At, break(At)).
sample(continue, At, continue(At)).
sample(return, At, return(At, none)).
sample(wait, At, wait(At, none)).
sample('wait until', At, wait_until(At, none, none)).
sample(command, At, do(At, command(At, name(At, x), [], [], unknown))).
sample(variable, At, assign(At, var(At, x, undeclared), =, none)).
sample(entry, At, assign(At, entry(At, none, name(At, x)), =, none)).
