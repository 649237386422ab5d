:- encoding(utf8).
:- module(editor_paths, [path/3]).
:- use_module('../ast').

/** <module> A path: the nodes that hold an offset, innermost first */

%!  path(+Module, +Offset, -Path) is det.
path(Module, Offset, Path) :- descend(Offset, [Module], Path).

descend(Offset, [Node|Around], Path) :-
    (   child_at(Offset, Node, Child)
    ->  descend(Offset, [Child, Node|Around], Path)
    ;   Path = [Node|Around]
    ).

%   The short form of a belief gives a clause's name the range of its value.
child_at(Offset, clause(_, _, Value), Value) :- holds(Offset, Value), !.
child_at(Offset, Node, Child) :- child(Node, Child), holds(Offset, Child).

holds(Offset, Node) :- compound(Node), at(Node, at(From, To, _)), From =< Offset, Offset < To.
