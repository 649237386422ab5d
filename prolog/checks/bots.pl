:- encoding(utf8).
:- module(check_bots, [class_warning/2, borrowed_module/3, borrowed_use/3]).
:- use_module('../spelling').
:- use_module('../tables/game_names').

/** <module> The names in a bot's botalk.toml, and ABot's modules outside ABot

A name is name(At, Name), as in the tree. summary.pl describes an interface.
*/

%!  class_warning(+Name, -Warning) is semidet.
%   Name is in the `classes` or `without` of a role.
class_warning(name(At, Class), warning('unknown-name', At, "no entity's template has the class `~w`"-[Class], Extras)) :-
    \+ entity_class(Class),
    (   Class == 'Foundation'
    ->  Extras = [hint("a foundation has the roles of its building; its `Progress` is null once it is built")]
    ;   did_you_mean(Class, At, entity_class, [], Extras)
    ).

%!  borrowed_module(+Name, +Interface, -Warning) is semidet.
%   Name finds one of ABot's modules, in a program that runs none of ABot's services. One that has only beliefs and
%   commands works anywhere.
borrowed_module(name(At, Name), interface(_, _, Defined, _, _, _),
                warning('shadowed-module', At, "`~w` is ABot's module, since no file of yours has that name"-[Name],
                        [hint("add your own file; or, to build on ABot, put extends = \"ABot\" in botalk.toml")])) :-
    once(( member(Definition, Defined), Definition \= command(_, _) )).

%!  borrowed_use(+User, +Standard, -Warning) is nondet.
%   The same for a Uses line. For each of its names that finds one of ABot's modules, Standard has
%   Name-Interfaces: that module's interface, then those of all that it uses. Two such names are no accident.
borrowed_use(User, [Name-[Interface|Used]], Warning) :-
    User = interface(_, Uses, _, _, _, _),
    member(name(At, Name), Uses),
    \+ ( member(Part, [Interface|Used]), builds_on(User, Part) ),
    borrowed_module(name(At, Name), Interface, Warning).

%   Whoever calls or replaces something of a module knows which module it is.
builds_on(interface(_, _, Own, Called, _, _), interface(_, _, Defined, _, _, _)) :-
    member(Definition, Defined),
    (   Definition = command(Name, _), memberchk(Name, Called)
    ;   Definition \== plan('Dying'), memberchk(Definition, Own)
    ), !.
