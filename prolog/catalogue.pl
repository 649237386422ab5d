:- encoding(utf8).
:- module(catalogue, []).
:- use_module(resolve).
:- use_module(checks/effects).
:- use_module(checks/perceive).
:- use_module(checks/structure).
:- use_module(tables/clauses).
:- use_module(tables/commands).
:- use_module(tables/fields).
:- use_module(tables/keywords).
:- use_module(tables/results).

/** <module> What an editor may offer

    tables                      everything that is built in, with its help
    labels(Command, Options)    the labels of a built-in command that has these options
    statements(Around)          the statements that may start there; Around is Kind-Name pairs, innermost first
    clauses(Owner, Written, N)  the clauses that may join those written, in an owner with N parameters

What may stand where is found by showing a sample to the checks, so the two cannot disagree.
*/

answer(tables, object(Tables)) :-
    findall(Table-Row, row(Table, Row), Rows),
    group_pairs_by_key(Rows, Tables).
answer(labels(Name, Words), Labels) :-
    builtin(Name, Group, Plain, _),
    findall(option(_, Word, _), member(Word, Words), Options),
    ( expected_labels(command(_, _, Options, _, builtin(Group, Plain)), Labels) -> true ; Labels = Plain ).
answer(statements(Pairs), Starts) :-
    At = at(0, 0, 1),
    maplist(holder(At), Pairs, Around),
    findall(Start, ( sample(Start, At, Node), accepted(Node, Around) ), Starts).
answer(clauses(Owner, Written, Count), Rows) :-
    findall(declare(at(0, 0, 1), x, _), between(1, Count, _), Parameters),
    findall([Name, Form, Help],
            ( clause_type(Name, Owner, Form, _, _, Help), may_join(Owner, Parameters, Written, Name) ),
            Rows).

row(commands, [Name, Group, Labels, Help]) :- builtin(Name, Group, Labels, Help).
row(options, [Order, Option, Help]) :- order_option(Order, Option, Help).
row(messages, [Type, Label, Help]) :- message_type(Type, Label-_, _, Help).
row(gamestate, [Name, Help]) :- gamestate(Name, _, Help).
row(properties, [Name, Help]) :- property(Name, _, _, Help).
row(fields, [Shape, Name, Text, Help]) :- field(Shape, Name, Kind, Help), ( shape_text(Kind, Text) -> true ; Text = plain ).
row(fields, [Shape, Name, plain, Help]) :- result_field(Shape, Name, _, Help).
row(gives, [gamestate, Name, Text]) :- gamestate(Name, Kind, _), shape_text(Kind, Text).
row(gives, [command, Name, Text]) :- ( command(Name, _, _, Kind, _, _, _) ; result_shape(Name, Kind) ), shape_text(Kind, Text).
row(sections, [Name, Help]) :- section_type(Name, Help).
row(clauses, [Name, Help]) :- clause_type(Name, _, _, _, _, Help).
row(keywords, [Word, Rule, Usage, Help]) :- keyword(Words, Rule, Usage, Help), member(Word, Words).
row(waiting, Name) :- waiting_command(Name).
row(for_rules, Name) :- rule_may_call(Name).
row(innate, [Name, Keys, Entries]) :- innate_belief(Name, Keys, Entries).

%   The editor follows only the kinds that lead to fields.
shape_text(argument, argument) :- !.
shape_text(list(Shape), Text) :- !, shape_text(Shape, Shape), atom_concat('list of ', Shape, Text).
shape_text(Shape, Shape) :- once(( field(Shape, _, _, _) ; result_field(Shape, _, _, _) )).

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

holder(At, section-Name, section(At, name(At, Name), [])).
holder(At, clause-Name, clause(At, name(At, Name), none)).
holder(At, command-Name, definition(At, name(At, Name), [], none)).
holder(At, loop-_, while(At, none, none)).
holder(At, branch-_, block(At, [])).

sample('+Belief', At, Node) :- owner(belief, At, [], [], Node).
sample('+Rule', At, new_rule(At, name(At, x), word(At, x), none, [])).
sample('+Plan', At, Node) :- owner(plan, At, [], [], Node).
sample('+Perception', At, Node) :- owner(perception, At, [], [], Node).
sample('+Command', At, Node) :- holder(At, command-x, Node).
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
