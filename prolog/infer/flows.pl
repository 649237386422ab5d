:- encoding(utf8).
:- module(infer_flows, [flows/3, belief//3]).
:- use_module('../ast').
:- use_module(given).
:- use_module(sources).

/** <module> What one module contributes to whole-program inference

The inference finds every value that each expression can have, in any run of the program. It ignores the order of
statements, and keeps one answer for all calls of a command. So it finds too much rather than too little, and what it
does not find cannot happen. This file walks the statements, sources.pl the expressions and calls.pl the commands.
values.pl describes values, cells and sources; solver.pl fills the cells.

A module's facts are of three sorts. Flows put values in cells:

    flow(Cell, Source)
    write(Holder, Key, Source)      an assignment to an entry or an item
    update(Holder, Key, Source)     the same by `+=` or `-=`, which makes no entry
    merge(Belief, Source)           computed data: the belief gets the entries of those values
    escape(Source)                  the values go where inference cannot follow
    hand_over(Source)               the host gets copies of them
    otherwise(Cell)                 if nothing flows into it, it may hold anything

use(At, Use) is a place that the checks judge, once the cells are full:

    read(Holder, Key)               a step
    probe(Holder, Key)              a step that is meant to find nothing at times, as in `!Remove`
    key(Name, Key)                  `Belief:Name|Key`
    equal(Left, Right)              `==` or `!=`
    contains(Holder, Item)
    shown(Source)                   it is written out for people
    word(Sort, Source)              it must be a word of that vocabulary
    agents(Source)                  it must name a module
    takes(Taker, Kinds, Source)     it must have one of these kinds
    operands(Op, Left, Right)       of `+` or an ordering, which must suit each other
    place(Command, Source)          it must be a position, or have one
    passes(Name, Form, Target, Source)  it goes to a variable, an entry or a parameter, which the source Target
                                    reads; Form is `literal` or `computed`
    condition(Source)
    tell(ReceiverAt, Receiver, Beliefs)
    request(Receiver, Goal)         another agent is asked to pursue a goal or trigger a plan
    pursues(Goal)                   this agent does
    standard(Use)                   a Use that holds only in the standard worlds

The rest say what the module does at all:

    reads(Belief)  reads_all  serves(PlanOrGoal)  teaches       what it can do with a message; `teaches` is TellHow
    asks(Source)                    it sends an Ask for these beliefs
    calls(Callee)                   one for each call
    spells(Name)                    one for each time that it spells a name or a string
    held_false(Belief, Mode, Place) it makes a belief that can be false
    tests_kind(Source)              it gives this to `!TypeOf`
    expects_null(Source)            it allows for this to be absent, as with `??`
    picks(Source)                   it reads this by a fixed index
    as_text(Source)                 it is joined to a string, or names a goal: its spelling matters
    hosted  plays_another_bot       it has a command without a body; it calls `!PlayBot`
*/

%!  flows(+ResolvedModule, +Link, -Facts) is det.
flows(module(_, _, _, Sections), Link, Facts) :- phrase(statements(Sections, in(Link, [])), Facts).

%   The context is in(Link, Callees): a `return` gives the result of each of Callees.
statements([], _) --> [].
statements([Statement|Statements], In) --> statement(Statement, In), statements(Statements, In).

statement(section(_, _, Items), In) --> !, statements(Items, In).
statement(block(_, Statements), In) --> !, statements(Statements, In).
statement(definition(_, name(_, Name), Parameters, none), in(Link, _)) --> !,
    { findall(cell(argument(command(Link, Name), Position)), nth1(Position, Parameters, _), Arguments) },
    [hosted, hand_over(either(Arguments)), flow(result(command(Link, Name)), values([any]))].
statement(definition(_, name(_, Name), Parameters, Body), in(Link, _)) --> !,
    { In = in(Link, [command(Link, Name)]) },
    parameters(Parameters, 1, In),
    statement(Body, In).
statement(new_var(_, Declare, Value), In) --> !,
    source(Value, In, Source),
    declared(Declare, In, Source),
    ( { Declare = declare(_, _, Binding) } -> named(Binding, In, Value-Source) ; [] ).
statement(assign(At, Target, Op, Value), In) --> !,
    source(Value, In, Source),
    assignment(Op, At, Target, Value-Source, In).
statement(new_belief(At, Mode, Declare, Key, Clauses), In) --> !,
    belief(new_belief(At, Mode, Declare, Key, Clauses), In, _).
statement(new_rule(_, name(At, Name), Key, Data, Steps), In) --> !,
    steps(Steps, In),
    keyed_belief(At, Name, Key, In, Belief),
    data(Data, In, Belief).
statement(new_plan(_, _, Declare, Parameters, Clauses, _), in(Link, _)) --> !,
    { Declare = declare(_, Name, _),
      findall(Goal, ( Goal = Name ; clause_value('Achieves', Clauses, name(_, Goal)) ), Goals),
      length(Parameters, Count),
      findall(goal(Goal, Count), member(Goal, Goals), Callees),
      In = in(Link, [computed_goal(Count)|Callees]) },
    served(Goals),
    declared(Declare, In, values([plan])),
    parameters(Parameters, 1, In),
    statements(Clauses, In).
statement(new_perception(_, _, Clauses, _), in(Link, _)) --> !, statements(Clauses, in(Link, [])).
statement(clause(_, name(At, Name), Value), In) --> !, plan_clause(Name, At, Value, In).
statement(remove_belief(_, name(_, Name), Key), In) --> { Key \== none }, !,
    key_use(Name, Key, In, Source),
    [expects_null(keyed(Name, Source))].
statement(if(_, Branches, Otherwise), In) --> !, statements(Branches, In), statement(Otherwise, In).
statement(branch(_, Condition, Body), In) --> !, condition(Condition, In), statement(Body, In).
statement(while(_, Condition, Body), In) --> !, condition(Condition, In), statement(Body, In).
statement(for(_, Start, _, Declare, _, End, Body), In) --> !,
    bound(Start, In),
    bound(End, In),
    declared(Declare, In, values([number])),
    statement(Body, In).
statement(foreach(At, Declare, Items, Body), In) --> !,
    steps([step_foreach(At, Declare, Items)], In),
    statement(Body, In).
statement(return(_, Value), In) --> { Value \== none, In = in(_, Callees) }, !,
    source(Value, In, Source),
    results(Callees, Value-Source).
statement(wait(_, Turns), In) --> !, taken(word(wait), [number], Turns, In, _).
statement(wait_until(_, Condition, Turns), In) --> !,
    condition(Condition, In),
    ( { Turns == none } -> [] ; taken(word(for), [number], Turns, In, _) ).
statement(do(_, Command), In) --> !, source(Command, In, _).
statement(_, _) --> [].

%   One that is plainly no number is an error already.
bound(Bound, In) -->
    source(Bound, In, Source),
    ( { Source = values(_) } -> [] ; takes(word(for), [number], Bound, Source) ).

served([]) --> [].
served([Goal|Goals]) --> [serves(Goal)], served(Goals).

results([], _) --> [].
results([Callee|Callees], Value-Source) -->
    [flow(result(Callee), Source)],
    passes('', cell(result(Callee)), Value, Source),
    results(Callees, Value-Source).

%   What nothing in the program calls may be called from outside, with anything.
parameters([], _, _) --> [].
parameters([Declare|Declares], Position, In) -->
    (   { Declare = declare(_, Name, Binding), In = in(Link, Callees) }
    ->  { variable_cell(Link, Binding, Cell),
          findall(cell(argument(Callee, Position)), member(Callee, Callees), Arguments) },
        [spells(Name), flow(Cell, either(Arguments)), otherwise(Cell)]
    ;   []
    ),
    { Next is Position + 1 },
    parameters(Declares, Next, In).

plan_clause('On', _, events(_, Events, Declare), In) --> !,
    events(Events, Sources),
    declared(Declare, In, either(Sources)).
plan_clause('OnFail', at(From, _, _), Body, In) --> !,
    { In = in(Link, _) },
    [flow(variable(Link, From), values([string]))],
    statement(Body, In).
plan_clause('Execute', _, Body, In) --> !, statement(Body, In).
plan_clause(Name, _, Condition, In) --> { memberchk(Name, ['VerifyConditions', 'While']) }, !, condition(Condition, In).
plan_clause(_, _, Body, in(Link, _)) --> statement(Body, in(Link, [])).

events([], []) --> [].
events([Event|Events], [cell(beliefs(Name))|Sources]) -->
    { Event = name(_, Name) ; Event = removal(_, name(_, Name)) }, !,
    [reads(Name)],
    events(Events, Sources).
events([_|Events], [values([any])|Sources]) --> events(Events, Sources).

assignment(=, _, var(_, _, Reference), Value-Source, In) --> !,
    assigned(Reference, In, Source),
    ( { Reference = local(Binding) } -> named(Binding, In, Value-Source) ; [] ).
assignment(=, _, Target, Value-Source, In) --> step(Target, In, Holder, Key), !,
    [write(Holder, Key, Source)],
    { Key = values([text(Name, _)]) -> true ; Name = '' },
    passes(Name, part(Holder, Key), Value, Source).
assignment(Op, At, Target, Value-Source, In) --> { atom_concat(Sign, =, Op), Sign \== '' }, !,
    source(Target, In, Old),
    arithmetic(Sign, At, Target-Old, Value-Source, New),
    (   { Target = var(_, _, Reference) }
    ->  assigned(Reference, In, New)
    ;   { Old = part(Holder, Key) }
    ->  [update(Holder, Key, New)]
    ;   []
    ).
assignment(_, _, _, _, _) --> [].

named(Binding, in(Link, _), Value-Source) -->
    { arg(2, Binding, Name), variable_cell(Link, Binding, Cell) },
    passes(Name, cell(Cell), Value, Source).

assigned(Reference, in(Link, _), Source) --> { compound(Reference) }, !,
    { arg(1, Reference, Binding), variable_cell(Link, Binding, Cell) },
    [flow(Cell, Source)].
assigned(_, _, _) --> [].

%!  belief(+NewBelief, +In, -Source)// is det.
belief(new_belief(_, Mode, Declare, Key, Clauses), In, values([Belief])) -->
    { Declare = declare(At, Name, _) },
    keyed_belief(At, Name, Key, In, Belief),
    declared(Declare, In, values([Belief])),
    ( { clause_value('BelieveTrue', Clauses, Truth) } -> truth(Truth, Belief, Mode, In) ; [] ),
    ( { clause_value('Data', Clauses, Data) } -> data(Data, In, Belief) ; [] ).

%   Beliefs whose key and truth are both computed are many, as votes are, and a list of them is meant as a list.
truth(Truth, belief(Name, Slot), Mode, In) -->
    source(Truth, In, _),
    (   { Truth = boolean(At, false) ; Truth = group(At, _), Slot = named(_) }
    ->  { place(At, In, Place) },
        [held_false(Name, Mode, Place)]
    ;   []
    ).

keyed_belief(At, Name, Key, In, Belief) -->
    taken(key, [number, string], Key, In, Source),
    { Belief = belief(Name, Slot), written_slot(Source, Slot), place(At, In, Place) },
    made_belief(Belief, Source, text(Name, Place)).

written_slot(values([text(Key, _)]), named(Key)) :- !.
written_slot(values([number]), numbered) :- !.
written_slot(_, computed).

data(none, _, _) --> !.
data(record(_, Fields), In, Belief) --> !, fields(Fields, In, Belief).
data(Computed, In, Belief) --> taken(data, [record, belief], Computed, In, Source), [merge(Belief, Source)].
