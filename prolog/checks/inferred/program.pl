:- encoding(utf8).
:- module(inferred_program, [program_store/2, program_world/2, is_bot/1, program_agents/2, module_nearby/2, is_unread/2,
                             module_facts/4, fact/3, use/4, checked_use/4, is_checked/2]).

/** <module> A solved program, as the checks in this folder see it

    program(Store, World, Modules, Agents, outside(Nearby, Unread))

    Store       the cells that infer/solver.pl has filled
    World       `standard` or `unknown`
    Modules     module(Link, Name, Checked, Facts); only a module whose Checked is `true` gets warnings
    Agents      bot(Agents) if a botalk.toml says who runs what, else loose(Agents); each agent is a list of links
    Nearby      the names of the modules that exist, in the program or not
    Unread      a table of the words in code that belongs to the program, and could not be read

Each check gives Link-Warning. It is a warning of problems.pl, whose labels stand at places, perhaps in other modules.
*/

program_store(program(Store, _, _, _, _), Store).
program_world(program(_, World, _, _, _), World).
is_bot(program(_, _, _, bot(_), _)).
program_agents(program(_, _, _, Society, _), Agents) :- arg(1, Society, Agents).
module_nearby(program(_, _, _, _, outside(Nearby, _)), Name) :- member(Name, Nearby).

%!  is_unread(+Program, +Word) is semidet.
%   Code that could not be read spells it, and so may make it or use it.
is_unread(program(_, _, _, _, outside(_, Unread)), Word) :- get_assoc(Word, Unread, _).

module_facts(program(_, _, Modules, _, _), Link, Name, Facts) :- member(module(Link, Name, _, Facts), Modules).

is_checked(program(_, _, Modules, _, _), Link) :- memberchk(module(Link, _, true, _), Modules).

fact(Program, Link, Fact) :- module_facts(Program, Link, _, Facts), member(Fact, Facts).

%!  use(+Program, ?Link, -At, -Use) is nondet.
use(Program, Link, At, Use) :-
    fact(Program, Link, use(At, Written)),
    ( Written = standard(Inner) -> program_world(Program, standard), Use = Inner ; Use = Written ).

%!  checked_use(+Program, -Link, -At, -Use) is nondet.
checked_use(Program, Link, At, Use) :-
    Program = program(_, _, Modules, _, _),
    member(module(Link, _, true, _), Modules),
    use(Program, Link, At, Use).
