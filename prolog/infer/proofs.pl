:- encoding(utf8).
:- module(infer_proofs, [prove/2]).
:- use_module('../ast').
:- use_module(kinds).

/** <module> The first pass of the translation: the kinds that are proved, on whose word checks are left out

A proof reads one clause or command, and nothing outside it. A host, a message, TellHow or a reload can put anything
in a belief, a parameter or a captured variable, so nothing is proved of those. The inference that follows values
through a whole program assumes that they do not, and so serves only warnings and the editor.

It turns a resolved tree into a typed tree. That is the same tree, in which each expression and each declare/3
stands inside

    typed(At, Node, Kind)       At is the node's own range, so the walks of ast.pl work here too

kinds.pl describes the kinds and holds the rules. This file applies them, from the leaves up and in source order.

A variable that starts as a number is assumed to stay one. If an assignment refutes that, the statement of the section
is typed again without that assumption, since a loop can bring the value back to an earlier line.
*/

%   Each round may refute just one more variable, so after this many the last one assumes nothing.
most_rounds(4).

%!  prove(+Module, -Typed) is det.
prove(module(At, Name, Uses, Sections), module(At, Name, Uses, Typed)) :- maplist(section, Sections, Typed).

section(section(At, Name, Statements), section(At, Name, Typed)) :-
    most_rounds(Rounds),
    empty_assoc(Refuted),
    maplist(settled(Rounds, Refuted), Statements, Typed).

settled(Rounds, Refuted, Statement, Typed) :-
    empty_assoc(FirstKinds),
    part(Statement, Attempt, known(FirstKinds, Refuted), known(_, Found)),
    (   Found == Refuted
    ->  Typed = Attempt
    ;   succ(Left, Rounds),
        ( Left > 0 -> Next = Found ; Next = all ),
        settled(Left, Next, Statement, Typed)
    ).

%   part(+Part, -Typed, +Before, -After): the last two are the Known of kind/3.
part([Part|Parts], Typed, Before, After) :- !,
    parts([Part|Parts], Typed, Before, After).
part(name(At, Name), name(At, Name), Same, Same) :- !.
part(Leaf, typed(At, Leaf, Kind), Known, Known) :- leaf(Leaf, At), kind(Leaf, Known, Kind), !.
part(new_var(At, Declare, Value), new_var(At, TypedDeclare, TypedValue), Before, After) :- !,
    named(kind_of, Declare, Value, TypedDeclare, TypedValue, Before, After).
part(step_with(At, Declare, Value), step_with(At, TypedDeclare, TypedValue), Before, After) :- !,
    named(kind_of, Declare, Value, TypedDeclare, TypedValue, Before, After).
part(step_foreach(At, Declare, Items), step_foreach(At, TypedDeclare, TypedItems), Before, After) :- !,
    named(item_kind, Declare, Items, TypedDeclare, TypedItems, Before, After).
part(foreach(At, Declare, Items, Block), foreach(At, TypedDeclare, TypedItems, TypedBlock), Before, After) :-
    Items = beliefs(_, _), !,
    named(item_kind, Declare, Items, TypedDeclare, TypedItems, Before, Between),
    part(Block, TypedBlock, Between, After).
part(assign(At, Target, Op, Value), assign(At, TypedTarget, Op, TypedValue), Before, After) :- !,
    parts([Target, Value], [TypedTarget, TypedValue], Before, known(FirstKinds, Refuted)),
    (   TypedTarget = typed(_, var(_, _, local(binding(_, _, at(From, _, _), _, _))), varying),
        \+ keeps_a_number(Op, TypedValue)
    ->  put_assoc(From, Refuted, true, More)
    ;   More = Refuted
    ),
    After = known(FirstKinds, More).
%   Steps are written after what uses their variables.
part(query(At, Value, Steps, Order), typed(At, Query, Kind), Before, After) :- !,
    parts([Steps, Value, Order], [TypedSteps, TypedValue, TypedOrder], Before, After),
    Query = query(At, TypedValue, TypedSteps, TypedOrder),
    once(kind(Query, After, Kind)).
part(new_rule(At, Name, Key, Data, Steps), new_rule(At, Name, TypedKey, TypedData, TypedSteps), Before, After) :- !,
    parts([Steps, Key, Data], [TypedSteps, TypedKey, TypedData], Before, After).
part(Node, Typed, Before, After) :- at(Node, At), !,
    Node =.. [Form, At|Parts],
    parts(Parts, TypedParts, Before, After),
    Rebuilt =.. [Form, At|TypedParts],
    (   kind(Rebuilt, After, Kind)
    ->  Typed = typed(At, Rebuilt, Kind)
    ;   Typed = Rebuilt
    ).
part(Resolved, Resolved, Same, Same).

%   Half of all nodes have no parts, and need not be taken apart and rebuilt.
leaf(number(At, _), At).
leaf(string(At, _), At).
leaf(word(At, _), At).
leaf(var(At, _, _), At).
leaf(declare(At, _, _), At).

%   A variable's first kind is what KindFrom makes of the value.
named(KindFrom, Declare, Value, TypedDeclare, TypedValue, Before, After) :-
    part(Value, TypedValue, Before, known(FirstKinds, Refuted)),
    at(Declare, at(From, _, _)),
    call(KindFrom, TypedValue, Kind),
    put_assoc(From, FirstKinds, Kind, More),
    part(Declare, TypedDeclare, known(More, Refuted), After).

parts([], [], Same, Same).
parts([Part|Parts], [Typed|Rest], Before, After) :-
    (   compound(Part)
    ->  part(Part, Typed, Before, Between)
    ;   Typed = Part, Between = Before
    ),
    parts(Parts, Rest, Between, After).
