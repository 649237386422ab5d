:- encoding(utf8).
:- module(inferred_program, [program/6, program_store/2, program_world/2, is_bot/1, program_agents/2, module_nearby/2,
                             is_unread/2, looks_at_a_game/1, module_name/3,
                             is_checked/2, fact/3, use/4, checked_use/4, belief_names/3]).
:- use_module('../../infer/values').
:- use_module('../../problems').

/** <module> A solved program, as the checks in this folder see it

Each check gives Link-Warning. That is a warning of problems.pl for the module with this link, whose labels stand at
places of infer/values.pl, perhaps in other modules.
*/

%!  program(+Store, +World, +Modules, +Agents, +Outside, -Program) is det.
%
%       Store       the cells that infer/solver.pl has filled
%       World       `standard` or `unknown`
%       Modules     module(Link, Name, Checked, Facts); only one whose Checked is `true` gets warnings
%       Agents      bot(Agents) if a botalk.toml says who runs what, else loose(Agents); each is a list of links
%       Outside     outside(Nearby, Unread): the names of the modules that exist, in the program or not, and a table of
%                   the words in code that belongs to the program but could not be read
program(Store, World, Modules, Agents, Outside, program(Store, World, ByLink, Agents, Outside)) :-
    maplist(indexed, Modules, Pairs),
    list_to_assoc(Pairs, ByLink).

%   A test that plays a bot from another folder deals with modules that are not known.
indexed(module(Link, Name, Asked, Facts), Link-module(Name, Checked, BySort)) :-
    ( memberchk(plays_another_bot, Facts) -> Checked = false ; Checked = Asked ),
    map_list_to_pairs(sort_of, Facts, Pairs),
    grouped(Pairs, BySort).

sort_of(Fact, Sort) :- functor(Fact, Sort, _).

program_store(program(Store, _, _, _, _), Store).
program_world(program(_, World, _, _, _), World).
is_bot(program(_, _, _, bot(_), _)).
program_agents(program(_, _, _, Society, _), Agents) :- arg(1, Society, Agents).
module_nearby(program(_, _, _, _, outside(Nearby, _)), Name) :- member(Name, Nearby).

%!  is_unread(+Program, +Word) is semidet.
%   Code that could not be read spells it, and so may make it or use it.
is_unread(program(_, _, _, _, outside(_, Unread)), Word) :- get_assoc(Word, Unread, _).

%!  looks_at_a_game(+Program) is semidet.
looks_at_a_game(Program) :- is_bot(Program), !.
looks_at_a_game(Program) :-
    fact(Program, _, otherwise(Cell)),
    ( Cell = sense(_) ; Cell = state(Name), Name \== 'Turn' ), !.

linked(program(_, _, ByLink, _, _), Link, Module) :-
    ( var(Link) -> gen_assoc(Link, ByLink, Module) ; get_assoc(Link, ByLink, Module) ).

module_name(Program, Link, Name) :- linked(Program, Link, module(Name, _, _)).

is_checked(Program, Link) :- linked(Program, Link, module(_, true, _)).

%!  fact(+Program, ?Link, +Fact) is nondet.
%   infer/flows.pl describes the facts. At least the name of this one must be given.
fact(Program, Link, Fact) :-
    sort_of(Fact, Sort),
    linked(Program, Link, module(_, _, BySort)),
    memberchk(Sort-Facts, BySort),
    member(Fact, Facts).

%!  use(+Program, ?Link, -At, -Use) is nondet.
use(Program, Link, At, Use) :-
    fact(Program, Link, use(At, Written)),
    ( Written = standard(Inner) -> program_world(Program, standard), Use = Inner ; Use = Written ).

%!  checked_use(+Program, -Link, -At, -Use) is nondet.
checked_use(Program, Link, At, Use) :- is_checked(Program, Link), use(Program, Link, At, Use).

%!  belief_names(+Program, +Source, -Names) is det.
%   Those of the beliefs that the source gives, alone or in a list.
belief_names(Program, Source, Names) :-
    program_store(Program, Store),
    values(Store, Source, Values),
    of_kinds([list], Values, Lists),
    values(Store, either([values(Values), items(values(Lists))]), All),
    findall(Name, member(belief(Name, _), All), Listed),
    sort(Listed, Names).
