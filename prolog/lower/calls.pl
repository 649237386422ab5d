:- encoding(utf8).
:- module(lower_calls, [command_call/3]).
:- use_module('../ast').
:- use_module('../infer/kinds').
:- use_module('../resolve').
:- use_module('../tables/commands').
:- use_module(operators).

/** <module> Calls of commands, lowered as their rows in tables/commands.pl say */

%!  command_call(+Command, -Core, -Parts) is nondet.
%   Only the first answer counts. The arguments in Core are left unbound: Parts has a pair Typed-Variable for each,
%   and the caller lowers the one into the other.
command_call(command(_, name(_, Name), Options, Arguments, Target), Core, Parts) :-
    maplist(arg(3), Arguments, Nodes),
    maplist(arg(2), Options, Untyped),
    ( Target = builtin(goals, _) -> Labels = [] ; expected_labels(command(_, _, Untyped, _, Target), Labels) ),
    ( Target = builtin(_, _) -> command(Name, _, _, _, _, Call, _) ; Call = defined ),
    phrase(called(Call, command(Name, Options, Labels, Nodes), Core), Parts).

called(defined, command(Name, _, Labels, Nodes), call(command(Name), [me|Values])) -->
    foldl(argument, Labels, Nodes, Values).
called(spawner, Command, Core) -->
    called(defined, Command, Core).
called(plain(Function), command(_, _, Labels, Nodes), call(runtime(Function), Values)) -->
    foldl(argument, Labels, Nodes, Values).
called(agent(Function), command(_, _, Labels, Nodes), call(runtime(Function), [me|Values])) -->
    foldl(argument, Labels, Nodes, Values).
called(attribute(Name), _, slot(me, Name)) -->
    [].
called(world(Function), command(Name, Options, Labels, Nodes), call(runtime(Function), [me, string(Name), record(Pairs)|Words])) -->
    { findall(string(Word), member(typed(_, option(_, Word, _), _), Options), Words) },
    foldl(labelled, Labels, Nodes, Pairs).
called(assertion(Function), command(_, _, _, [Condition|Nodes]), call(runtime(Function), [Finding|Values])) -->
    finding(Condition, Finding),
    foldl(value, Nodes, Values).
called(message, command(_, [typed(_, option(_, Type, _), _), Receiver], _, [Node]), Core) -->
    { message_type(Type, _-Kind, Function, _) },
    receiver(Receiver, To),
    message(Function, Kind, To, Node, Core).
called(mark, command(_, Options, _, Nodes), call(runtime(Function), [me, Colour|Values])) -->
    { findall(Word, member(typed(_, option(_, Word, _), _), Options), [Shape|Colours]),
      mark_shape(Shape, _, Function, _),
      ( Colours = [Name] -> Colour = string(Name) ; Colour = null ) },
    foldl(value, Nodes, Values).
called(goal(Local), command(Name, [Goal|Receiver], _, Nodes), call(runtime(Function), All)) -->
    { Receiver == [] -> Function = Local ; atom_concat(Local, '_at', Function) },
    goal(Goal, Named),
    foldl(receiver, Receiver, To),
    foldl(value, Nodes, Values),
    { ( waiting_command(Name) -> Agent = [] ; Agent = [me] ), append([Agent, [Named], To, Values], All) }.

goal(Node, Core) --> { Node = typed(_, _, string) }, !, value(Node, Core).
goal(Node, call(runtime(goal_name), [Core])) --> value(Node, Core).

value(Node, Core) --> [Node-Core].

argument(Label, Node, Core) --> ( { Label == 'Plan' } -> content(plan, Node, Core) ; value(Node, Core) ).

labelled(Label, Node, pair(string(Label), Core)) --> argument(Label, Node, Core).

receiver(typed(_, option(_, 'Broadcast', _), _), runtime('BROADCAST')) --> !.
receiver(Node, Core) --> value(Node, Core).

%   A belief that is made only to be told need not be copied.
message(tell, _, To, Node, call(runtime(tell_true), [me, To, Name, Key, Data|Rest])) -->
    { Node = new_belief(_, _, _, _, Clauses),
      forall(clause_value('BelieveTrue', Clauses, Truth), Truth = typed(_, boolean(_, true), _)),
      clause_value('Data', Clauses, typed(_, record(_, Fields), _)),
      convlist(unproved_label, Fields, Labels),
      ( Labels == [] -> Rest = [] ; Rest = [tuple(Labels)] ) },
    value(Node, call(runtime(new_belief), [me, Name, Key, Data])).
message(tell, _, To, Node, call(runtime(tell_new), [me, To|Parts])) --> { Node = new_belief(_, _, _, _, _) },
    value(Node, call(runtime(new_belief), [me|Parts])).
message(Function, Kind, To, Node, call(runtime(Function), [me, To, Content])) -->
    content(Kind, Node, Content).

%   An entry that may be something to copy or to weigh.
unproved_label(field(_, name(_, Label), typed(_, _, Kind)), string(Label)) :- \+ numeric(Kind), Kind \== boolean.

%   content(+Kind, +Node, -Core)//: a reference means more in a message than its value does.
content(belief, typed(_, belief(_, name(_, Name), Key), _), call(runtime(held), [me, string(Name), Core])) -->
    value(Key, Core).
content(belief, typed(_, entry(_, Belief, name(_, Entry)), _), call(runtime(only), [Whole, string(Entry)])) -->
    { Belief = typed(_, belief(_, _, _), _) },
    content(belief, Belief, Whole).
content(reference, typed(_, beliefs(_, name(_, Name)), _), call(runtime('Reference'), [string(Name)])) -->
    [].
content(reference, typed(_, belief(_, name(_, Name), Key), _), call(runtime('Reference'), [string(Name), Core])) -->
    value(Key, Core).
content(reference, typed(_, entry(_, Belief, _), _), Core) -->
    { Belief = typed(_, belief(_, _, _), _) },
    content(reference, Belief, Core).
content(plan, typed(_, var(_, Name, itself), _), call(runtime(own_plan), [me, string(Name)])) -->
    [].
content(_, Node, Core) -->
    value(Node, Core).

%   finding(+Condition, -Core)//: as true as the condition, and it keeps the values that decided it.
finding(typed(_, group(_, Inner), _), Core) -->
    finding(Inner, Core).
finding(typed(_, not(_, Operand), _), call(runtime(denied), [Core])) -->
    finding(Operand, Core).
finding(Node, call(runtime(joined), [string(Word)|Findings])) -->
    { Node = typed(_, binary(_, Op, _, _), _), connective(Op), upcase_atom(Op, Word), phrase(chained(Op, Node), Operands) },
    foldl(later_finding, Operands, Findings).
finding(typed(_, Node, _), call(runtime(compared), [string(Op)|Values])) -->
    { sides(Node, Op, Sides) },
    foldl(value, Sides, Values).
finding(Node, Core) -->
    value(Node, Core).

later_finding(Node, later(Core)) --> finding(Node, Core).

sides(binary(_, Op, Left, Right), Op, [Left, Right]) :- comparison(Op).
sides(command(_, name(_, 'Contains'), _, [argument(_, _, In), argument(_, _, Item)], builtin(_, _)), 'Contains', [In, Item]).
