:- encoding(utf8).
:- module(table_game_names, [game_name/2, ownable_classes/2, entity_class/1, renamed/2]).
:- use_module(zeroad_names, []).

/** <module> The names that a match can show or accept, in 0 A.D. and in the arena, which has a part of them

scripts/game_names.py writes those of all releases of the game to zeroad_names.pl, in these rows:

    names(Sort, Names)
    renamed(Old, New)           the last parts of a type's two names
    ownable(Classes, Paths)     the templates that a civilisation has, builds, trains or promotes to
    other(Path)                 the rest: nature's, and those that only a map places

A path such as units/[athen, brit]/siege_ram stands for a template of each item of its list.
*/

%   What Botalk's worlds add to the game's names, or choose from them.
own_names(class, ['Foundation', 'Technology']).
own_names(stance, [violent, aggressive, defensive, passive, standground]).
own_names(formation, [none, box, column_closed, column_open, line_closed, line_open, battle_line]).
own_names(supply, [treasure]).

%!  ownable_classes(?Template, ?Classes) is nondet.
%   The classes, as an ordered set, of each sort of entity that a player can own. Template is one of that sort,
%   Athenian if any is.
ownable_classes(Template, Classes) :-
    zeroad_names:ownable(Classes, Paths),
    once(( member(Path, Paths), path_name(Path, Template), sub_atom(Template, _, _, _, '/athen/')
         ; Paths = [Path|_], path_name(Path, Template)
         )).

%!  entity_class(?Class) is nondet.
%   A class of some entity's template. Roles see only these: a foundation has the roles of its building.
entity_class(Class) :- listed(class, Class).

%!  renamed(?Old, ?New) is nondet.
renamed(Old, New) :- zeroad_names:renamed(Old, New).

path_name(Path, Name) :- phrase(steps(Path), Steps), atomic_list_concat(Steps, /, Name).

steps(Folder/Last) --> !, steps(Folder), steps(Last).
steps([First|Rest]) --> !, { member(Step, [First|Rest]) }, [Step].
steps(Step) --> [Step].

derived_name(Sort, Name) :- own_names(Sort, Names), member(Name, Names).
derived_name(Sort, Name) :- listed(Sort, Name).
derived_name(template, Name) :- template_row(Name, _).
derived_name(short_template, Name) :-
    template_row(Full, _),
    atomic_list_concat([Folder, Civ, Name], /, Full),
    memberchk(Folder, [units, structures]),
    listed(civ, Civ).
derived_name(short_technology, Name) :-
    listed(technology, Full),
    \+ sub_atom(Full, _, _, _, /),
    ( Ending = generic ; listed(civ, Ending) ),
    atom_concat(Start, Ending, Full),
    atom_concat(Name, '_', Start).

listed(Sort, Name) :- zeroad_names:names(Sort, Names), member(Name, Names).

%   Classes is [] if no player can own it.
template_row(Name, Classes) :-
    ( zeroad_names:ownable(Classes, Paths), member(Path, Paths) ; zeroad_names:other(Path), Classes = [] ),
    path_name(Path, Name).

term_expansion(game_name_rows, Rows) :- setof(game_name(Sort, Name), derived_name(Sort, Name), Rows).

%!  game_name(?Sort, ?Name) is nondet.
%   Facts, made when this file is compiled. Sort is one of:
%
%       class                               an item of an entity's or a template's Classes
%       stance, formation, civ
%       supply                              an entity's Kind, or a key of GatherRates
%       template, technology                a full name, as records give it
%       short_template, short_technology    a name that orders and `!Template` complete with a civilisation
game_name_rows.
