:- encoding(utf8).
:- module(check_warnings, [node_warning/3, key_warning/2]).
:- use_module('../problems').
:- use_module('../tables/commands').
:- use_module('../tables/fields').
:- use_module('../spelling').
:- use_module(commands).
:- use_module(variables).

/** <module> Warnings: what is allowed, but is nearly always a mistake */

%!  node_warning(+Node, +Commands, -Warning) is nondet.
node_warning(declare(At, Name, binding(Kind, _, _, _, use(Read, _))), _,
             warning('unused-variable', At, "`~w` is never read"-[Name],
                     [hint("remove it, or call it `_~w` if that is meant"-[Name])])) :-
    var(Read),
    memberchk(Kind, [variable, event]),
    \+ sub_atom(Name, 0, _, _, '_').
node_warning(gamestate(_, name(At, Name)), _,
             warning('unknown-gamestate', At, "no standard world has a state called `~w`"-[Name], Extras)) :-
    \+ state_name(Name),
    findall(Known, state_name(Known), Names),
    in_words(Names, and, All),
    Hint = "they have ~w; if your own world gives it, put `states = [\"~w\"]` under [host] in botalk.toml"-[All, Name],
    did_you_mean(Name, At, state_name, [hint(Hint)], Extras).
node_warning(definition(_, name(At, Name), _, _), Commands,
             warning('hidden-command', At, Message, [hint("rename this one if you need both")])) :-
    \+ reserved_command(Name),
    (   used_command(Commands, Name, Module)
    ->  Message = "this hides the command `~w` of the module `~w`"-[Name, Module]
    ;   builtin(Name, _, _, _), \+ late_addition(Name)
    ->  Message = "this hides the built-in command `~w`"-[Name]
    ).
node_warning(section(_, name(_, Section), Items), _,
             warning('added-twice', At, "the ~w `~w` is added twice in ~w"-[Kind, Name, Section],
                     [label(FirstAt, "this one is replaced"), hint("rename one of them, or remove one")])) :-
    convlist(addition, Items, Additions),
    keysort(Additions, Sorted),
    nextto((Kind-Name)-FirstAt, (Kind-Name)-At, Sorted).

addition(new_plan(_, stored, declare(At, Name, _), _, _, _), (plan-Name)-At).
addition(new_perception(_, name(At, Name), _, _), (perception-Name)-At).

state_name(Name) :- gamestate(Name, _, _).

%!  key_warning(+Note, -Warning) is semidet.
key_warning(bare_key(At, binding(Kind, Name, DeclaredAt, _, _)),
            warning('literal-key', At, "this key is the text '~w', not the variable's value"-[Name],
                    [ label(DeclaredAt, "a variable of that name is declared here"),
                      hint("write `(~w)` for the value, or `'~w'` for the text"-[Name, Name]),
                      fix(At, "(~w)"-[Name]) ])) :-
    variable_kind(Kind).
