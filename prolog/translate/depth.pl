:- encoding(utf8).
:- module(translate_depth, [shallow_body/2]).

/** <module> Splitting expressions that are too deep for Python

A deep part becomes a function at the top of its clause, and is called where it stood: the order of
evaluation is kept, and it reads the clause's variables as they then are.
*/

deepest(60).

%!  shallow_body(+Statements, -Shallow) is det.
shallow_body(Statements, Shallow) :-
    phrase(foldl(statement, Statements, Rewritten), Parts),
    foldl(number_part, Parts, 1, _),
    append(Parts, Rewritten, Shallow).

number_part(suite(_, def(Name, _), _), Number, Next) :-
    atom_concat(deep__part_, Number, Name),
    Next is Number + 1.

statement(line(Line, Simple), line(Line, Shallow)) -->
    shallow(Simple, Line, Shallow).
statement(suite(Line, Header, Body), suite(Line, ShallowHeader, ShallowBody)) -->
    shallow(Header, Line, ShallowHeader),
    foldl(statement, Body, ShallowBody).

%   Each level of a term takes two cells or more, so a small one is not deep.
shallow(Term, _, Term) --> { deepest(Deepest), Cells is 2 * Deepest, '$term_size'(Term, Cells, _) }, !.
shallow(Term, Line, Shallow) --> parts(Term, Line, Shallow, _).

%   parts(+Term, +Line, -Shallow, -Depth)// gives the functions for the parts taken out.
parts(Term, _, Term, 0) --> { leaf(Term) }, !.
parts([Term|Terms], Line, Shallows, Depth) --> !, each([Term|Terms], Line, Shallows, 0, Depth).
parts(Term, Line, Shallow, Depth) -->
    { compound_name_arguments(Term, Functor, Arguments) },
    each(Arguments, Line, ShallowArguments, 0, Below),
    { compound_name_arguments(Rebuilt, Functor, ShallowArguments), deepest(Deepest) },
    (   { Below >= Deepest, standalone(Functor) }
    ->  [suite(none, def(Name, []), [line(Line, return(Rebuilt))])],
        { Shallow = call(id(Name), []), Depth = 1 }
    ;   { Shallow = Rebuilt, Depth is Below + 1 }
    ).

each([], _, [], Depth, Depth) --> [].
each([Term|Terms], Line, [Shallow|Shallows], Before, Depth) -->
    parts(Term, Line, Shallow, Own),
    { After is max(Before, Own) },
    each(Terms, Line, Shallows, After, Depth).

leaf(Term) :- atomic(Term), !.
leaf(id(_)).
leaf(runtime(_)).
leaf(number(_)).
leaf(string(_)).

standalone(Functor) :- memberchk(Functor, [call, list, dict, infix, chain, not, minus]).
