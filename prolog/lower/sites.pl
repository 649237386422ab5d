:- encoding(utf8).
:- module(lower_sites, [with_sites//4, site_call/2, site_first/3]).
:- use_module('../ast').
:- use_module(expressions).
:- use_module(goals).

/** <module> Sites, for the debugger and `--profile`

A translation for tracing tells the society's `on_site`, if it has one, before each statement, each further pass of
a loop, each `else if` and each condition. This pass marks those places in the typed tree of one function:

    site(At, Site)                  a statement
    sited(At, Site, Condition)      a condition

Site is a Name; or minor(Name), if only arithmetic on variables has run since the site before. A tool may switch a
minor site off, which spares a tight loop most of its calls.

It also defines each Name. A site lists only the variables that are new since the site whose scope it extends, so a
scope is scope(From, Variables, Since): From is that site, or first(Function, Clause); a variable is Atom-Name;
and Since is what the function may have done since its last site: `wait`, only `arithmetic`, or `other`.
No wait and no variable is added, so a run that was saved under one translation goes on under the other.
*/

%!  with_sites(+Facts, +Function, +Code, -Marked)// is det.
%   Function is function(Name, Clause, Variables). Code is a block, or all(Conditions).
with_sites(Facts, function(Name, Clause, Variables), Code, Marked) -->
    (   { memberchk(traced(_), Facts) }
    ->  marked(Code, in(Clause, []), scope(first(Name, Clause), Variables, other), Marked)
    ;   { Marked = Code }
    ).

%   The second argument is in(Clause, Again), where Again is the statements that end a pass of the innermost loop.
marked(none, _, _, none) --> [].
marked(block(At, Statements), In, Scope, block(At, Marked)) --> statements(Statements, In, Scope, Marked).
marked(all([]), _, _, all([])) --> [].
marked(all([Condition|Conditions]), In, Scope, all([sited(At, Site, Condition)|Marked])) -->
    { at(Condition, At) },
    site(At, In, Scope, Site),
    marked(all(Conditions), In, scope(Site, [], other), all(Marked)).

statements([], _, _, []) --> [].
statements([Statement|Statements], In, Scope, [site(At, Site)|Marked]) -->
    { at(Statement, At),
      findall(Variable, declared(Statement, Variable), New),
      does(Statement, Since) },
    site(At, In, Scope, Site),
    statement(Statement, In, scope(Site, [], Since), Marked, Rest), !,
    statements(Statements, In, scope(Site, New, Since), Rest).

does(Statement, wait) :- waits_in(block(_, [Statement])), !.
does(Statement, arithmetic) :- forall(node(Statement, Node), is_arithmetic(Node)), !.
does(_, other).

%   It calls nothing that has a site, and does nothing that an observer is told of.
is_arithmetic(assign(_, Target, _, _)) :- !, Target = typed(_, var(_, _, _), _).
is_arithmetic(Node) :-
    functor(Node, Kind, _),
    memberchk(Kind, [typed, name, op, declare, block, new_var, if, branch, for, foreach, while, break, continue,
                     number, string, boolean, null, list, record, field, var, entry, index, group, negate, not,
                     binary]).

statement(if(At, [branch(Where, Condition, Block)|Branches], Else), In, Scope,
          [if(At, [branch(Where, Condition, Then)|Others], Otherwise)|Rest], Rest) -->
    marked(Block, In, Scope, Then),
    foldl(branch(In, Scope), Branches, Others),
    marked(Else, In, Scope, Otherwise).
statement(for(At, Start, Direction, Counter, Comparison, End, Block), In, Scope,
          [for(At, Start, Direction, Counter, Comparison, End, Marked)|Rest], Rest) -->
    loop(At, [Counter], Block, In, Scope, Marked).
statement(foreach(At, Item, Items, Block), In, Scope, [foreach(At, Item, Items, Marked)|Rest], Rest) -->
    loop(At, [Item], Block, In, Scope, Marked).
statement(while(At, Condition, Block), In, Scope, [while(At, Condition, Marked)|Rest], Rest) -->
    loop(At, [], Block, In, Scope, Marked).
statement(continue(At), in(_, Again), _, Marked, Rest) --> { append(Again, [continue(At)|Rest], Marked) }.
statement(Other, _, _, [Other|Rest], Rest) --> [].

branch(In, Scope, branch(At, Condition, Block), branch(At, sited(Where, Site, Condition), Marked)) -->
    { at(Condition, Where) },
    site(Where, In, Scope, Site),
    marked(Block, In, Scope, Marked).

%   The site of a pass is never minor, so a minor site always stands later in the source than the site before.
loop(At, Declares, Block, in(Clause, _), scope(Site, [], Since), block(Range, Marked)) -->
    { maplist(named, Declares, Own),
      ( Since == wait -> Before = wait ; Before = other ) },
    site(At, in(pass, []), scope(Site, Own, Before), Again),
    marked(Block, in(Clause, [site(At, Again)]), scope(Again, [], Since), block(Range, Pass)),
    { append(Pass, [site(At, Again)], Marked) }.

%   The name of a belief or a plan is a variable only if something reads it.
declared(new_var(_, Declare, _), Variable) :- named(Declare, Variable).
declared(new_belief(_, _, Declare, _, _), Variable) :- is_read(Declare), named(Declare, Variable).
declared(new_plan(_, _, Declare, _, _, _), Variable) :- is_read(Declare), named(Declare, Variable).

is_read(typed(_, declare(_, _, binding(_, _, _, _, use(Read, _))), _)) :- Read == true.

named(typed(_, declare(_, Atom, Binding), _), Atom-Name) :- variable(Binding, Name).

%   A While stands in two functions, so the offset alone would not tell its sites apart.
site(at(Offset, _, Line), in(Clause, _), scope(From, Variables, Since), Site) -->
    { atomic_list_concat([Clause, Offset], '_', Tag),
      Name = temporary(site, Tag),
      findall(pair(string(Atom), spelling(Variable)), member(Atom-Variable, Variables), Pairs),
      sort_of_site(Since, Name, Site, More),
      definition(From, [number(Line), number(Offset), record(Pairs)|More], Call) },
    [assign(none, Name, Call)].

sort_of_site(wait, Name, Name, [named(follows_wait, boolean(true))]).
sort_of_site(arithmetic, Name, minor(Name), [named(is_minor, boolean(true))]).
sort_of_site(other, Name, Name, []).

definition(first(Function, Clause), Place, call(slot(module, site), [spelling(Function), string(Clause)|Place])) :- !.
definition(minor(Earlier), Place, Call) :- !, definition(Earlier, Place, Call).
definition(Earlier, Place, call(slot(Earlier, then), Place)).

%!  site_call(+Site, -Core) is det.
%   Its value is null or false.
site_call(minor(Site), chain(and, [slot(Site, is_on)|Call])) :- !, site_call(Site, chain(and, Call)).
site_call(Site, chain(and, [Hook, call(Hook, [me, Site])])) :- Hook = slot(slot(me, society), on_site).

%!  site_first(+Site, +Test, -Core) is det.
%   The test, after the call. In a test that waits, it goes inside the wait, so that resuming does not repeat it.
site_first(Site, not(result_of(Call)), not(Core)) :- !, site_first(Site, result_of(Call), Core).
site_first(Site, result_of(Call), result_of(Core)) :- !, site_first(Site, Call, Core).
site_first(Site, Test, chain(or, [Told, Test])) :- site_call(Site, Told).
