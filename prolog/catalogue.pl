:- encoding(utf8).
:- module(catalogue, []).
:- use_module(json_text).
:- use_module(resolve).
:- use_module(signatures).
:- use_module(checks/perceive).
:- use_module(checks/structure).

/** <module> What an editor may offer

    tables                      everything that is built in, with its help
    labels(Command, Options)    the labels of a built-in command that has these options
    statements(Around)          the statements that may start there; Around is Kind-Name pairs, innermost first
    clauses(Owner, Written)     the clauses that may join those written

What may stand where is found by showing a sample to the checks, so the two cannot disagree.
*/

answer(tables, object(Tables)) :-
    findall(Table-Rows, ( table_name(Table), findall(Row, row(Table, Row), Rows) ), Tables).
answer(labels(Name, Words), Labels) :-
    builtin(Name, Group, Plain, _),
    findall(option(_, Word, _), member(Word, Words), Options),
    ( expected_labels(command(_, _, Options, _, builtin(Group, Plain)), Labels) -> true ; Labels = Plain ).
answer(statements(Pairs), Starts) :-
    At = at(0, 0, 1),
    maplist(holder(At), Pairs, Around),
    findall(Start, ( sample(Start, At, Node), accepted(Node, Around) ), Starts).
answer(clauses(Owner, Written), Rows) :-
    findall([Name, Form, Help], ( clause_form(Name, Form, Help), may_join(Owner, Written, Name) ), Rows).

table_name(Table) :-
    member(Table, [commands, options, messages, gamestate, properties, fields, gives, sections, clauses, innate]).

row(commands, [Name, Group, Labels, Help]) :- builtin(Name, Group, Labels, Help).
row(options, [Order, Option, Help]) :- order_option(Order, Option, Help).
row(messages, [Type, Label, Help]) :- message_type(Type, Label, Help).
row(gamestate, [Name, Help]) :- gamestate_name(Name, Help).
row(properties, [Name, Help]) :- property_name(Name, Help).
row(fields, [Shape, Name, Text, Help]) :- field(Shape, Name, Type, Help), type_text(Type, Text).
row(gives, [Kind, Name, Text]) :- gives(Origin, Type), Origin =.. [Kind, Name], type_text(Type, Text).
row(sections, [Name, Help]) :- section_help(Name, Help).
row(clauses, Name) :- clause_form(Name, _, _).
row(innate, [Name, Keys, Entries]) :- innate_belief(Name, Keys, Entries).

type_text(list(Shape), Text) :- !, atom_concat('list of ', Shape, Text).
type_text(Type, Type).

section_help('InitBeliefs', "What the agent believes at its start.").
section_help('InitPerceptions', "The agent's perceptions, and which of them start active.").
section_help('InitPlans', "The agent's plans, and which of them start triggered.").
section_help('InitCommands', "The module's own commands.").

clause_form('Execute', block, "What the plan does.").
clause_form('VerifyConditions', condition, "What must hold for the plan to run.").
clause_form('OnTrigger', block, "Runs at once when the plan is triggered.").
clause_form('OnFail', block, "Runs when Execute ends in a fault; `Error` holds the message.").
clause_form('Priority', number, "Plans with a higher number run first; 0 by default.").
clause_form('Repeat', boolean, "Whether the plan is triggered again whenever a run ends.").
clause_form('On', name, "Makes the plan a handler of every belief stored under these names.").
clause_form('Achieves', name, "The goal that this plan is one way to reach.").
clause_form('Perceive', block, "What the perception does in each turn.").
clause_form('Continuous', boolean, "With false, the perception runs once for each activation.").
clause_form('Every', number, "How many turns lie between two runs.").
clause_form('BelieveTrue', boolean, "With false, the belief is known to be false.").
clause_form('Data', record, "The belief's entries.").

may_join(Owner, Written, Name) :-
    go_together(Owner, [Name]),
    forall(( member(Other, Written), go_together(Owner, [Other]) ), go_together(Owner, [Other, Name])).

go_together(Owner, Names) :-
    At = at(0, 0, 1),
    findall(clause(At, name(At, Name), none), member(Name, Names), Clauses),
    owner(Owner, At, Clauses, Node),
    accepted(Node, []).

accepted(Node, Around) :- \+ structure_error(Node, Around, _), \+ perceive_error(Node, Around, _).

owner(belief, At, Clauses, new_belief(At, stored, declare(At, x, _), word(At, x), Clauses)).
owner(plan, At, Clauses, new_plan(At, stored, declare(At, x, _), Clauses, [])).
owner(perception, At, Clauses, new_perception(At, name(At, x), Clauses, [])).

holder(At, section-Name, section(At, name(At, Name), [])).
holder(At, clause-Name, clause(At, name(At, Name), none)).
holder(At, command-Name, definition(At, name(At, Name), [], none)).
holder(At, loop-_, while(At, none, none)).
holder(At, branch-_, block(At, [])).

sample('+Belief', At, Node) :- owner(belief, At, [], Node).
sample('+Plan', At, Node) :- owner(plan, At, [], Node).
sample('+Perception', At, Node) :- owner(perception, At, [], Node).
sample('+Command', At, Node) :- holder(At, command-x, Node).
sample('+Var', At, new_var(At, none, none)).
sample('$Belief', At, new_belief(At, unstored, declare(At, x, _), word(At, x), [])).
sample('$Plan', At, new_plan(At, unstored, declare(At, x, _), [], [])).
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
