:- encoding(utf8).
:- module(tree_cache, [parsed/2, resolved/4, syntax/2]).
:- use_module('../resolve').

/** <module> The syntax trees that Python sent lately, each under its key

Several queries are about one tree, and copying it costs far less than reading and resolving it again.
Trees are in the recorded database because, unlike clauses, records preserve a term's shared parts.
*/

:- dynamic tree/3, syntax/2.

%   Stores a tree, and drops all others but those of OtherKeys. summary.pl describes Syntax.
answer(store(Key, Module, Syntax, OtherKeys), []) :-
    forall(( syntax(Old, _), \+ memberchk(Old, OtherKeys) ),
           ( retractall(syntax(Old, _)), drop(Old, _) )),
    assertz(syntax(Key, Syntax)),
    store(Key, parsed, Module).

%!  parsed(+Key, -Module) is semidet.
parsed(Key, Module) :-
    once(tree(Key, parsed, Record)),
    instance(Record, Module).

%!  resolved(+Key, +Imported, -Module, -Notes) is semidet.
%   As resolve/3, for the tree of this key.
resolved(Key, Imported, Module, Notes) :-
    tree(Key, resolved(Imported), Record), !,
    instance(Record, Module-Notes).
resolved(Key, Imported, Module, Notes) :-
    parsed(Key, Module),
    resolve(Module, Imported, Notes),
    drop(Key, resolved(_)),
    store(Key, resolved(Imported), Module-Notes).

store(Key, State, Term) :- recordz(tree, Term, Record), assertz(tree(Key, State, Record)).

drop(Key, State) :- forall(retract(tree(Key, State, Record)), erase(Record)).
