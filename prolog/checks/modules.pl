:- encoding(utf8).
:- module(check_modules, [link/2, pair_clash/4, spawn_error/4]).
:- use_module('../problems').
:- use_module('../tables/commands').
:- use_module('../spelling').
:- use_module(commands).

/** <module> Modules: each used one exists, none uses itself, and no two of an agent's clash

A module arrives as module(Index, Link, Interface, Found), after those that it uses unless there is a cycle.
Found has, for each name on its Uses line, found(Index), missing(FileNames, OtherModules) or unreadable(Why).
A set of modules is an integer with one bit for each, which keeps large graphs cheap.
*/

%!  link(+Modules, -Links) is det.
%   Each link is linked(context(Imported, Known), Errors). Imported lists the commands of the used modules, as
%   resolve/3 takes them. Known is `all` if those modules were all found and parsed, and else `some`.
link(Modules, Links) :-
    graph(Modules, Graph),
    foldl(add_if_partial, Modules, 0, Partial),
    commands_by_name(Modules, Commands),
    maplist(linked(Graph, Commands, Partial), Modules, Links).

graph(Modules, graph(Table, Reach, Shared)) :-
    Table =.. [modules|Modules],
    reach(Modules, Reach),
    shared_names(Modules, Shared).

linked(Graph, Commands, Partial, Module, linked(context(Imported, Known), Errors)) :-
    Graph = graph(_, Reach, _),
    Module = module(Index, _, interface(_, _, _, _, State), Found),
    arg(Index, Reach, Reached),
    Used is Reached xor (1 << Index),
    imported(Module, Used, Commands, Imported),
    ( Used /\ Partial =:= 0, State \== uses_unknown, all_found(Found) -> Known = all ; Known = some ),
    findall(Error, module_error(Module, Graph, Error), Errors).

add_if_partial(module(Index, _, interface(_, _, _, _, State), Found), Before, After) :-
    ( State == complete, all_found(Found) -> After = Before ; After is Before \/ (1 << Index) ).

all_found(Found) :- forall(member(One, Found), One = found(_)).

%   reach(+Modules, -Reach): argument I of Reach is the set of module I and all that it uses, directly or not.
reach(Modules, Reach) :-
    findall(Self, ( member(module(Index, _, _, _), Modules), Self is 1 << Index ), Selves),
    Reach =.. [reach|Selves],
    spread(Modules, Reach).

spread(Modules, Reach) :-
    foldl(widen(Reach), Modules, settled, State),
    ( State == settled -> true ; spread(Modules, Reach) ).

widen(Reach, module(Index, _, _, Found), Before, After) :-
    arg(Index, Reach, Old),
    foldl(add_reach(Reach), Found, Old, New),
    ( New =:= Old -> After = Before ; setarg(Index, Reach, New), After = changed ).

add_reach(Reach, found(Index), Before, After) :- !, arg(Index, Reach, Set), After is Before \/ Set.
add_reach(_, _, Set, Set).

has(Set, Index) :- getbit(Set, Index) =:= 1.

%   Commands

%   Of the modules that define a name, the latest comes first, since it hides those that it uses.
commands_by_name(Modules, Commands) :-
    reverse(Modules, LatestFirst),
    findall(Name-(Index-imported(Name, Labels, Link)),
            ( member(module(Index, Link, interface(_, _, Defined, _, _), _), LatestFirst),
              member(command(Name, Labels), Defined),
              \+ reserved_command(Name) ),
            Pairs),
    grouped(Pairs, Groups),
    ord_list_to_assoc(Groups, Commands).

%   A module imports only the commands that it names, unless one is unknown: "did you mean" needs them all.
imported(module(_, _, interface(_, _, Defined, Called, _), _), Used, Commands, Imported) :-
    findall(Name, member(command(Name, _), Defined), OwnNames),
    sort(OwnNames, Own),
    ord_subtract(Called, Own, Foreign),
    (   member(Unknown, Foreign), \+ builtin(Unknown, _, _, _), \+ visible(Unknown, Used, Commands, _)
    ->  assoc_to_keys(Commands, Names)
    ;   ord_union(Own, Foreign, Names)
    ),
    findall(Command, ( member(Name, Names), visible(Name, Used, Commands, Command) ), Imported).

visible(Name, Used, Commands, Command) :-
    get_assoc(Name, Commands, Definitions),
    member(Index-Command, Definitions),
    has(Used, Index), !.

%   Errors

module_error(module(Index, _, interface(_, Uses, _, _, _), Found), Graph, Error) :-
    pairs_keys_values(Pairs, Uses, Found),
    Graph = graph(_, Reach, _),
    (   member(name(At, Name)-Outcome, Pairs),
        use_error(Outcome, Index, Reach, At, Name, Error)
    ;   findall(use(At, Set),
                ( member(name(At, _)-found(Used), Pairs), arg(Used, Reach, Set), \+ has(Set, Index) ),
                Acyclic),
        clash(Acyclic, Graph, Error)
    ).

%!  pair_clash(+Modules, +Pairs, -Pair, -Error) is nondet.
%   Pair is a list of two links, and Error is what a module that used just those two would get.
pair_clash(Modules, Pairs, Pair, Error) :-
    graph(Modules, Graph),
    Graph = graph(_, Reach, _),
    member(Pair, Pairs),
    findall(use(at(0, 0, 1), Set),
            ( member(Link, Pair), memberchk(module(Index, Link, _, _), Modules), arg(Index, Reach, Set) ),
            Uses),
    clash(Uses, Graph, Error).

%!  spawn_error(+Names, +Found, +Context, -Error) is nondet.
%   Modules may spawn each other, so a cycle is no error. Nothing is checked if a used module redefines Spawn.
spawn_error(Names, Found, context(Imported, _), Error) :-
    \+ memberchk(imported('Spawn', _, _), Imported),
    pairs_keys_values(Pairs, Names, Found),
    member(name(At, Name)-Outcome, Pairs),
    Outcome \= found(_),
    use_error(Outcome, _, _, At, Name, Error).

use_error(missing(FileNames, Others), _, _, At, Name, error('unknown-module', At, "cannot find the module `~w`"-[Name], Extras)) :-
    atomic_list_concat(FileNames, ' or ', Files),
    Hint = hint("there is no ~w beside this file, on the search paths or in the standard library"-[Files]),
    did_you_mean(Name, At, among(Others), [Hint], Extras).
use_error(unreadable(Why), _, _, At, Name, error('unknown-module', At, "cannot read the module `~w`"-[Name], [hint(Why)])).
use_error(found(Used), Index, Reach, At, Name, error('module-cycle', At, Message, [hint(Hint)])) :-
    arg(Used, Reach, Set),
    has(Set, Index),
    (   Used =:= Index
    ->  Message = "this module uses itself",
        Hint = "`~w` finds this very file"-[Name]
    ;   Message = "`~w` uses this module in turn, directly or not"-[Name],
        Hint = "move what both need into a third module"
    ).

among(Names, Name) :- member(Name, Names).

%   shared_names(+Modules, -Shared): Kind-Name-Definers for each name that several modules define.
shared_names(Modules, Shared) :-
    findall((Kind-Name)-Index,
            ( member(module(Index, _, interface(_, _, Defined, _, _), _), Modules),
              member(Definition, Defined),
              Definition \== plan('Dying'),
              Definition =.. [Kind, Name|_] ),
            Pairs),
    grouped(Pairs, Groups),
    findall(Key-Definers, ( member(Key-Indexes, Groups), Indexes = [_, _|_], foldl(add_bit, Indexes, 0, Definers) ), Shared).

add_bit(Index, Before, After) :- After is Before \/ (1 << Index).

%   Two modules clash if they define the same name and arrive through different names of the Uses line. If one
%   used module brings in both, either one overrides the other, or the clash is reported in that module.
clash(Uses, graph(Table, _, Shared),
      error('module-clash', At, "`~w` and `~w` both define the ~w `~w`"-[OldName, NewName, Kind, Name],
            [label(OldAt, "this brings in `~w`"-[OldName]), hint("rename one, or let one module use the other")])) :-
    Uses = [_, _|_],
    arrivals(Uses, 0, Arrivals),
    member(Kind-Name-Definers, Shared),
    member(arrival(At, Earlier, Fresh), Arrivals),
    Definers /\ Earlier =\= 0,
    once(( element(Definers /\ Fresh, New),
           foldl(add_companions(New), Uses, 0, Companions),
           element(Definers /\ Earlier /\ \Companions, Old) )),
    once(( member(use(OldAt, Set), Uses), has(Set, Old) )),
    arg(Old, Table, module(_, OldName, _, _)),
    arg(New, Table, module(_, NewName, _, _)).

%   For each use, the modules that earlier uses brought in, and those that are new with this one.
arrivals([], _, []).
arrivals([use(At, Set)|Uses], Earlier, [arrival(At, Earlier, Fresh)|Arrivals]) :-
    Fresh is Set /\ \Earlier,
    All is Earlier \/ Set,
    arrivals(Uses, All, Arrivals).

%   The companions of a module are those that arrive through the same use.
add_companions(Index, use(_, Set), Before, After) :- ( has(Set, Index) -> After is Before \/ Set ; After = Before ).

element(Expression, Index) :-
    Set is Expression,
    Set =\= 0,
    Lowest is lsb(Set),
    ( Index = Lowest ; element(Set xor (1 << Lowest), Index) ).
