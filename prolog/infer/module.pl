:- encoding(utf8).
:- module(infer, [infer/2]).
:- use_module('../ast').
:- use_module(kinds).

/** <module> The first pass: what kind of value each expression and variable can have

It turns a resolved tree into a typed tree. That is the same tree, in which each expression and each declare/3
stands inside

    typed(At, Node, Kind)       At is the node's own range, so the walks of ast.pl work here too

kinds.pl describes the kinds and holds the rules. This file applies them, from the leaves up and in source order.
*/

%!  infer(+Module, -Typed) is det.
infer(Module, Typed) :-
    empty_assoc(FirstKinds),
    part(Module, Typed, FirstKinds, _).

%   part(+Part, -Typed, +Before, -After): the last two are the FirstKinds of kind/3.
part([Part|Parts], Typed, Before, After) :- !,
    parts([Part|Parts], Typed, Before, After).
part(name(At, Name), name(At, Name), Same, Same) :- !.
part(new_var(At, Declare, Value), new_var(At, TypedDeclare, TypedValue), Before, After) :- !,
    part(Value, TypedValue, Before, Between),
    at(Declare, at(From, _, _)),
    kind_of(TypedValue, Kind),
    put_assoc(From, Between, Kind, After),
    part(Declare, TypedDeclare, After, _).
part(Node, Typed, Before, After) :- at(Node, At), !,
    Node =.. [Form, At|Parts],
    parts(Parts, TypedParts, Before, After),
    Rebuilt =.. [Form, At|TypedParts],
    (   kind(Rebuilt, After, Kind)
    ->  Typed = typed(At, Rebuilt, Kind)
    ;   Typed = Rebuilt
    ).
part(Resolved, Resolved, Same, Same).

parts([], [], Same, Same).
parts([Part|Parts], [Typed|Rest], Before, After) :-
    (   compound(Part)
    ->  part(Part, Typed, Before, Between)
    ;   Typed = Part, Between = Before
    ),
    parts(Parts, Rest, Between, After).
