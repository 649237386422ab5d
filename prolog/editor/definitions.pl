:- encoding(utf8).
:- module(editor_definitions, [definitions/2]).
:- use_module('../ast').
:- use_module('../bridge/tree_cache').
:- use_module('../outline').

/** <module> The names that a module gives to its users and to the agents around it

    definitions(Key)    rows of [Kind, Name, Labels, From]

Kind is section, command, perception, belief, plan, goal, or `callable` for a name that `!Achieve` can take.
It is `number` for a belief's key that is one, and then the belief's name is the one label.
*/

answer(definitions(Key), Rows) :-
    parsed(Key, Module),
    definitions(Module, Rows).

%!  definitions(+Module, -Rows) is det.
%   A name of no width was made up by the parser, and `?` is the placeholder at a cursor.
definitions(Module, Rows) :-
    findall([Kind, Name, Labels, From],
            ( node(Module, Node), defines(Node, Kind, name(at(From, To, _), Name), Labels), From < To, Name \== '?' ),
            Rows).

defines(section(_, Name, _), section, Name, []).
defines(definition(_, Name, Parameters, _), command, Name, Labels) :-
    findall(Label, member(declare(_, Label, _), Parameters), Labels).
defines(new_perception(_, Name, _, _), perception, Name, []).
defines(new_belief(_, _, declare(At, Name, _), _, _), belief, name(At, Name), []).
defines(new_belief(_, _, declare(_, Belief, _), number(At, Key), _), number, name(At, Text), [Belief]) :-
    number_string(Key, Text).
defines(new_rule(_, Name, _, _, _), belief, Name, []).
defines(events(_, Events, _), belief, Name, []) :-
    member(Event, Events),
    ( Event = removal(_, Name) -> true ; Name = Event ).
defines(new_plan(_, _, declare(At, Name, _), _, _, _), plan, name(At, Name), []).
defines(clause(_, name(_, 'Achieves'), Goal), goal, Goal, []).
defines(new_plan(PlanAt, Mode, declare(At, Name, _), Parameters, Clauses, _), callable, name(GoalAt, Goal), Labels) :-
    serves(new_plan(PlanAt, Mode, declare(At, Name, _), Parameters, Clauses, _), Goal, Labels),
    ( Goal == Name -> GoalAt = At ; clause_value('Achieves', Clauses, name(GoalAt, _)) ).
