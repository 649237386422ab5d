:- encoding(utf8).
:- module(trees, [hold/3, resolved/4]).
:- use_module(resolve).

/** <module> The trees that botalk/compiler/bridge/engine.py sent lately

Several requests are about one tree, and copying it costs far less than reading and resolving it again.
Records serve every thread, and keep what a term shares.
*/

:- dynamic held/3.

%!  hold(+Key, +Module, +Dropped) is det.
hold(Key, Module, Dropped) :-
    forall(member(Old, [Key|Dropped]), drop(Old, _)),
    keep(Key, read, Module).

%!  resolved(+Key, +Imported, -Module, -Notes) is semidet.
resolved(Key, Imported, Module, Notes) :-
    held(Key, resolved(Imported), Record), !,
    instance(Record, Module-Notes).
resolved(Key, Imported, Module, Notes) :-
    once(held(Key, read, Record)),
    instance(Record, Module),
    resolve(Module, Imported, Notes),
    drop(Key, resolved(_)),
    keep(Key, resolved(Imported), Module-Notes).

keep(Key, Stage, Term) :- recordz(tree, Term, Record), assertz(held(Key, Stage, Record)).

drop(Key, Stage) :- forall(retract(held(Key, Stage, Record)), erase(Record)).
