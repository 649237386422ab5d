:- encoding(utf8).
:- module(editor_cursor, []).
:- use_module('../ast').
:- use_module('../resolve').
:- use_module('../checks/waiting').
:- use_module(allowed).
:- use_module(definitions).
:- use_module(paths).

/** <module> What stands at an editor's cursor, and which names are visible there

    place(Module, Imported, Offset, Before)

Module comes from botalk/compiler/syntax/unfinished.py. Its placeholder, if it has one, is at Offset, and the
token before the cursor ends at Before. botalk/compiler/bridge/editing.py describes the answer.
*/

answer(place(Module, Imported, Offset, Before),
       [Role, boolean(IsStatement), Belief, Variables, Statements, Clauses, Commands, boolean(Timed), Calls,
        Definitions]) :-
    resolve(Module, Imported, Notes),
    path(Module, Offset, Path),
    ( role(Path, Found) -> Role = Found ; Role = none ),
    ( Path = [_, _, do(_, _)|_] -> IsStatement = true ; IsStatement = false ),
    ( Path = [_, Parent|_], has_key(Parent, Keyed) -> Belief = Keyed ; Belief = '' ),
    visible(Notes, Offset, Variables),
    allowed_statements(Path, Statements),
    allowed_clauses(Path, Clauses),
    allowed_commands(Path, Commands),
    ( may_be_timed(Module, Before) -> Timed = true ; Timed = false ),
    findall(Call, once(call_around(Path, Offset, Call)), Calls),
    definitions(Module, Definitions).

%   role(+Path, -Role): what the placeholder names.
role([var(_, _, _)|_], value).
role([string(_, _)|_], value).
role([word(_, _)|_], key).
role([option(_, _, _)|_], option).
role([declare(_, _, _), new_belief(_, _, _, _, _)|_], belief).
role([name(At, _), Parent|_], Role) :- named_in(Parent, At, Role).

has_key(belief(_, name(_, Belief), _), Belief).
has_key(new_belief(_, _, declare(_, Belief, _), _, _), Belief).
has_key(new_rule(_, name(_, Belief), _, _, _), Belief).
has_key(remove_belief(_, name(_, Belief), _), Belief).

named_in(module(_, _, Uses, _), At, module) :- memberchk(name(At, _), Uses).
named_in(command(_, _, _, _, _), _, command).
named_in(gamestate(_, _), _, gamestate).
named_in(property(_, Holder, _), _, property) :- Holder \= number(_, _).
named_in(entry(_, _, _), _, entry).
named_in(field(_, _, _), _, field).
named_in(argument(_, _, _), _, label).
named_in(clause(_, name(_, 'Achieves'), _), _, goal).
named_in(remove_plan(_, _), _, plan).
named_in(remove_perception(_, _), _, perception).
named_in(beliefs(_, _), _, belief).
named_in(events(_, _, _), _, belief).
named_in(removal(_, _), _, belief).
named_in(Parent, _, belief) :- has_key(Parent, _).

%   The placeholder is undeclared, so the resolver has noted the names that it could have been. Latest first.
visible(Notes, Offset, Variables) :-
    findall(From-[Name, Kind],
            ( memberchk(undeclared(at(Offset, _, _), _, Names, _), Notes),
              gen_assoc(Name, Names, binding(Bound, _, at(From, To, _), _, _)-_),
              From < To,
              functor(Bound, Kind, _) ),
            Pairs),
    sort(1, @>=, Pairs, Sorted),
    pairs_values(Sorted, Variables).

%   What ends there may take a `for`.
may_be_timed(Module, End) :-
    Last is End - 1,
    path(Module, Last, Path),
    member(Node, Path),
    (   Node = wait_until(_, _, _)
    ;   Node = command(at(_, End, _), _, [_|_], _, _), waiting_call(Node, _)
    ).

%   call_around(+Path, +Offset, -Call): a command whose options or arguments hold the cursor, innermost first.
call_around(Path, Offset, [Name, Group, Words, Labels, Index, Label, Part]) :-
    append(Inner, [Command|_], Path),
    Command = command(_, name(at(_, NameEnd, _), Name), Options, Arguments, Target),
    NameEnd =< Offset,
    ( Target = builtin(Group, _) -> true ; Group = '' ),
    findall(Word, ( member(Option, Options), ends_by(Offset, Option), option_word(Option, Word) ), Words),
    findall(Expected, once(expected_labels(Command, Expected)), Labels),
    (   last(Inner, Child), Child \= argument(_, _, _)
    ->  Inner = [option(_, _, _)], Index = 0, Label = '', Part = option
    ;   include(starts_by(Offset), Arguments, Begun),
        last(Begun, argument(at(From, _, _), Written, Value)),
        length(Begun, Count),
        Index is Count - 1,
        ( Written = name(at(Start, _, _), Label), Start < Offset -> true ; Label = '' ),
        ( From =:= Offset -> Part = argument ; at(Value, at(Offset, _, _)) -> Part = value ; Part = inside )
    ).

ends_by(Offset, Node) :- at(Node, at(_, To, _)), To =< Offset.
starts_by(Offset, Node) :- at(Node, at(From, _, _)), From =< Offset.

option_word(option(_, Word, _), Word).
option_word(group(_, _), '(…)').
