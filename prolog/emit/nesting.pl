:- encoding(utf8).
:- module(emit_nesting, [within_limits/2]).

/** <module> Rewrites what nests too deeply for Python's parser

A deep part of an expression becomes a function at the top of its clause, and is called where it stood: the order
of evaluation is kept, and it reads the clause's variables as they then are. Those of the queries around it
are passed to it.

Python nests each `elif` inside the one before, so a long chain becomes a row of `if`s that share a flag.
*/

deepest(60).
longest_chain(12).

%!  within_limits(+Definition, -Rewritten) is det.
%   It also gives the function's temporaries their tags.
within_limits(registered(Registration, Function), registered(Registration, Rewritten)) :- !,
    within_limits(Function, Rewritten).
within_limits(function(Name, Parameters, Deep), function(Name, Parameters, Body)) :- !,
    statements(Deep, Shallow, Body, Shallow),
    term_variables(Body, Tags),
    foldl(tag, Tags, 1, _).
within_limits(Other, Other).

tag(Tag, Number, Next) :- atom_concat(part_, Number, Tag), Next is Number + 1.

%   statements(+Statements, -Shallow)// gives the functions for the parts taken out.
statements(none, none) --> [].
statements([], []) --> [].
statements([Statement|Statements], Shallow) -->
    statement(Statement, Shallow, Rest), !,
    statements(Statements, Rest).

statement(if(Branches, Else), [assign(none, Flag, boolean(true))|Shallow], Rest) -->
    { length(Branches, Count), longest_chain(Longest), Count > Longest,
      Flag = temporary(undecided, _),
      maplist(flagged(Flag), Branches, Ifs),
      ( Else == none -> All = Ifs ; append(Ifs, [if([branch(none, Flag, Else)], none)], All) ) },
    statements(All, Row),
    { append(Row, Rest, Shallow) }.
statement(if(Branches, Else), [if(ShallowBranches, ShallowElse)|Rest], Rest) -->
    statements(Branches, ShallowBranches),
    statements(Else, ShallowElse).
statement(guarded(Guard, Body), [guarded(Guard, Shallow)|Rest], Rest) -->
    statements(Body, Shallow).
statement(Statement, [Rewritten|Rest], Rest) -->
    { with_body(Statement, Line, Head, Body, Rewritten, ShallowHead, ShallowBody) },
    shallow(Head, Line, ShallowHead),
    statements(Body, ShallowBody).
statement(Statement, [Shallow|Rest], Rest) -->
    { arg(1, Statement, Line) },
    shallow(Statement, Line, Shallow).

with_body(branch(Line, E, Body), Line, E, Body, branch(Line, E1, Body1), E1, Body1).
with_body(while(Line, E, Body), Line, E, Body, while(Line, E1, Body1), E1, Body1).
with_body(each(Line, Name, E, Body), Line, E, Body, each(Line, Name, E1, Body1), E1, Body1).

flagged(Flag, branch(Line, Test, Body),
        if([branch(Line, chain(and, [Flag, Test]), [assign(none, Flag, boolean(false))|Body])], none)).

%   A term with few parts is not deep, and counting them is far quicker than a walk.
shallow(Term, _, Term) --> { deepest(Deepest), size_abstract_term(Deepest, Term, Top), Top == Term }, !.
shallow(Term, Line, Shallow) --> parts(Term, within(Line, []), Shallow, _).

%   parts(+Term, +Within, -Shallow, -Depth)//: Within is within(Line, Bound), with the names that steps have bound.
parts(Term, _, Term, 0) --> { \+ compound(Term) }, !.
%   A wait cannot move into another function, so the little that stands around it must not count as deep.
parts(result_of(Call), Within, result_of(Shallow), 0) --> !, parts(Call, Within, Shallow, _).
parts([Term|Terms], Within, Shallows, Depth) --> !, each([Term|Terms], Within, Shallows, 0, Depth).
parts(passes(Taker, E, Steps), Within, Shallow, Depth) --> !,
    { append(Steps, [E], InOrder) },
    each(InOrder, Within, Shallows, 0, Below),
    { once(append(ShallowSteps, [ShallowE], Shallows)) },
    taken_out(passes(Taker, ShallowE, ShallowSteps), Below, Within, Shallow, Depth).
parts(Term, Within, Shallow, Depth) -->
    { compound_name_arguments(Term, Form, Arguments) },
    each(Arguments, Within, ShallowArguments, 0, Below),
    { compound_name_arguments(Rebuilt, Form, ShallowArguments) },
    taken_out(Rebuilt, Below, Within, Shallow, Depth).

taken_out(Term, Below, within(Line, Bound), call(Name, Passed), 2) -->
    { deepest(Deepest), Below > Deepest,
      functor(Term, Form, _),
      memberchk(Form, [call, list, record, primitive, chain, not, minus, truth, is_null, either, passes]), !,
      Name = temporary(deep, _),
      include(occurs_in(Term), Bound, Passed) },
    [function(Name, Passed, [return(Line, Term)])].
taken_out(Term, Below, _, Term, Depth) --> { Depth is Below + 1 }.

occurs_in(Term, Name) :- sub_term(Part, Term), Part == Name, !.

each([], _, [], Depth, Depth) --> [].
each([Term|Terms], Within, [Shallow|Shallows], Before, Depth) -->
    parts(Term, Within, Shallow, Own),
    { After is max(Before, Own), after(Term, Within, Next) },
    each(Terms, Next, Shallows, After, Depth).

after(Step, within(Line, Bound), within(Line, [Name|Bound])) :-
    nonvar(Step), ( Step = for(Name, _) ; Step = let(Name, _) ), !.
after(_, Within, Within).
