:- encoding(utf8).
:- module(check_commands, [command_table/5, command_error/3, index_error/3, reserved_command/1, used_command/3]).
:- use_module('../ast').
:- use_module('../outline').
:- use_module('../problems').
:- use_module('../resolve').
:- use_module('../spelling').
:- use_module('../tables/commands').
:- use_module(arguments).

/** <module> Each command exists, is defined once, and is called as its signature says */

%!  command_table(+Module, +Imported, +Known, +Unread, -Commands) is det.
%   What the rules below need to know of the module as a whole.
command_table(Module, Imported, Known, Unread, commands(Module, Own, Used, Known, Unread)) :-
    findall(Name-At, defined(Module, Name, At), Own),
    findall(Name-Link, member(imported(Name, _, Link), Imported), Pairs),
    list_to_assoc(Pairs, Used).

defined(module(_, _, _, Sections), Name, At) :-
    member(section(_, _, Items), Sections),
    member(definition(_, name(At, Name), _, _), Items).

used_command(commands(_, _, Used, _, _), Name, Link) :- get_assoc(Name, Used, Link).

reserved_command('SendMessage').
reserved_command('Gamestate').

%!  command_error(+Node, +Commands, -Error) is nondet.
command_error(module(_, _, _, _), commands(_, Own, _, _, _),
              error('duplicate-command', At, "the command `~w` is defined twice"-[Name],
                    [label(First, "first defined here")])) :-
    repeated(Own, First, Name-At),
    \+ reserved_command(Name).
command_error(definition(_, name(At, Name), _, _), _,
              error('duplicate-command', At, "`~w` is part of the language, and cannot be redefined"-[Name],
                    [hint("choose another name")])) :-
    reserved_command(Name).
command_error(command(_, name(At, Name), _, _, unknown), commands(Module, Own, Used, Known, Unread),
              error('unknown-command', At, "there is no command `~w`"-[Name], Extras)) :-
    \+ get_assoc(Name, Unread, _),
    (   Name == 'Gamestate'
    ->  Extras = [hint("name what to read, as in `!Gamestate:Turn`")]
    ;   node(Module, Plan), serves(Plan, Name, _)
    ->  Extras = [hint("`~w` is a goal: wait for it with `!Achieve:~w`, or start it with `!Intend:~w`"-[Name, Name, Name])]
    ;   closest(Name, command_name(Own, Used), Best)
    ->  suggestion(Best, At, Extras)
    ;   Known == all,       % else a module that could not be read may define it
        Extras = [hint("define it in InitCommands, or add the module that defines it to `Uses:`")]
    ).
command_error(command(At, Name, Options, Arguments, Target), _, error('command-signature', Place, Message, Extras)) :-
    Target \== unknown,
    \+ memberchk(broken(_), Options),
    Command = command(At, Name, Options, Arguments, Target),
    (   option_error(Command, Place, Message, Extras)
    *-> true
    ;   once(expected_labels(Command, Labels)),
        Name = name(_, Word),
        argument_error(Word, Labels, At, Arguments, Place, Message, More),
        signature(Command, Signature),
        Extras = [hint("write `~w`"-[Signature])|More]
    ).

%!  index_error(+Node, +Around, -Error) is semidet.
%   `!Fit[0]` reads as a call with one argument. Where Fit takes none and its result is used, an index was meant.
index_error(command(at(From, _, Line), name(at(_, To, _), Name), [], [argument(At, none, Index)], Target), [Parent|_],
            error('command-signature', At, "`!~w` takes no arguments, not 1"-[Name],
                  [ hint("to index its result, write `(!~w)[~w]`"-[Name, Shown]),
                    fix(at(From, To, Line), "(!~w)"-[Name]) ])) :-
    may_give_items(Target, Name),
    Parent \= do(_, _),
    \+ memberchk(Index, [broken(_), new_belief(_, _, _, _, _)]),
    ( short_text(Index, Text) -> Shown = Text ; Shown = '...' ).

may_give_items(own([]), _).
may_give_items(used(_, []), _).
may_give_items(builtin(_, []), Name) :- command(Name, _, _, list(_), _, _, _).

short_text(number(_, Number), Number).
short_text(negate(_, number(_, Number)), Text) :- atom_concat(-, Number, Text).
short_text(string(_, String), Text) :- quoted(String, Text).
short_text(var(_, Name, _), Name).

command_name(_, _, Name) :- builtin(Name, _, _, _) ; Name = 'Gamestate'.
command_name(Own, _, Name) :- member(Name-_, Own).
command_name(_, Used, Name) :- gen_assoc(Name, Used, _).

%   Options

option_error(command(_, name(NameAt, _), Options, _, builtin(message, _)), At, Message, Extras) :- !,
    message_error(Options, NameAt, At, Message, Extras).
option_error(command(_, name(NameAt, _), Options, _, builtin(marks, _)), At, Message, Extras) :- !,
    mark_error(Options, NameAt, At, Message, Extras).
option_error(command(_, Name, Options, _, builtin(goals, _)), At, Message, Extras) :- !,
    goal_option_error(Options, Name, At, Message, Extras).
option_error(Command, At, Message, Extras) :-
    Command = command(_, name(_, Name), Options, _, builtin(orders, _)),
    takes_option(Name, _), !,
    Options \== [],
    order_error(Name, Options, At, Message, Extras).
option_error(Command, At, "`!~w` takes no options"-[Name], [hint("write `~w`"-[Signature])]) :-
    Command = command(_, name(_, Name), [Option|_], _, _),
    at(Option, At),
    signature(Command, Signature).

order_error(Order, Options, At, Message, Extras) :-
    member(Option, Options),
    \+ ( Option = option(_, Word, _), takes_option(Order, Word) ),
    findall(Word, takes_option(Order, Word), Words),
    in_words(Words, and, Allowed),
    Hint = hint("`!~w` takes ~w"-[Order, Allowed]),
    (   Option = option(At, Word, _)
    ->  Message = "`!~w` has no option `~w`"-[Order, Word],
        did_you_mean(Word, At, takes_option(Order), [Hint], Extras)
    ;   at(Option, At),
        Message = "an option of `!~w` cannot be computed"-[Order],
        Extras = [Hint]
    ).
order_error(Order, Options, At, "the option `~w` is given twice"-[Word], [label(First, "first given here")]) :-
    findall(Word-At, ( member(option(At, Word, _), Options), takes_option(Order, Word) ), Pairs),
    repeated(Pairs, First, Word-At).

takes_option(Order, Option) :- order_option(Order, Option, _).

message_error([], At, At, "`!SendMessage` needs a type and a receiver", [hint(Hint)]) :-
    Hint = "write, for example, `!SendMessage:Tell|Broadcast['Belief': ...]`".
message_error([Option|_], _, At, Message, Extras) :-
    choice_error(Option, type_name, message-type, At, Message, Extras).
message_error([option(At, Type, _)], _, At, "this message has no receiver", [hint(Hint)]) :-
    type_name(Type),
    Hint = "write `~w|Broadcast`, or after the `|` a variable or `(expression)` that holds ids"-[Type].
message_error([_, _, Extra|_], _, At, "a message has one type and one receiver", [hint(Hint)]) :-
    at(Extra, At),
    Hint = "to reach several agents, give a list of their ids as the receiver".

type_name(Type) :- message_type(Type, _, _, _).

mark_error([], At, At, "`!Draw` needs a shape", [hint("write, for example, `!Draw:Circle[X, Z, Radius]`")]).
mark_error([Shape|_], _, At, Message, Extras) :-
    choice_error(Shape, shape_name, mark-shape, At, Message, Extras).
mark_error([_, Colour|_], _, At, Message, Extras) :-
    choice_error(Colour, mark_colour, mark-colour, At, Message, Extras).
mark_error([_, _, Extra|_], _, At, "a mark has one shape and at most one colour", []) :-
    at(Extra, At).

shape_name(Shape) :- mark_shape(Shape, _, _, _).

%   choice_error(+Option, :Known, +Owner-Noun, -At, -Message, -Extras): the option is not one of the known words.
choice_error(Option, Known, Owner-Noun, At, Message, Extras) :-
    \+ ( Option = option(_, Word, _), call(Known, Word) ),
    findall(Word, call(Known, Word), Words),
    in_words(Words, and, Allowed),
    Hint = hint("the ~ws are ~w"-[Noun, Allowed]),
    (   Option = option(At, Word, _)
    ->  Message = "there is no ~w ~w `~w`"-[Owner, Noun, Word],
        did_you_mean(Word, At, Known, [Hint], Extras)
    ;   at(Option, At),
        Message = "the ~w of a ~w cannot be computed"-[Noun, Owner],
        Extras = [Hint]
    ).

goal_option_error([], name(At, Name), At, "`!~w` needs a goal"-[Name],
                  [hint("write `!~w:Goal[...]`, or `!~w:(expression)[...]` to compute it"-[Name, Name])]).
goal_option_error([_, option(At, 'Broadcast', itself)], name(_, Name), At,
                  "`!~w` waits for one agent's answer, so it cannot take `Broadcast`"-[Name],
                  [hint("give one agent's id, or use `!Intend`, which asks them all and does not wait")]) :-
    waiting_command(Name).
goal_option_error([_, _, Extra|_], name(_, Name), At, "`!~w` takes a goal and at most one receiver"-[Name], [hint(Hint)]) :-
    at(Extra, At),
    (   waiting_command(Name)
    ->  Hint = "it waits for one agent; to read an entry of its result, put that in a variable first"
    ;   Hint = "to reach several agents, give a list of their ids as the receiver"
    ).

%   signature(+Command, -Text): the call as it should be, with the options that decide its labels.
signature(Command, Text) :-
    Command = command(_, name(_, Name), Options, _, Target),
    once(expected_labels(Command, Labels)),
    (   Target = builtin(message, _), Options = [option(_, Type, _)|_]
    ->  format(atom(Shown), ":~w|Receiver", [Type])
    ;   Target = builtin(marks, _), Options = [option(_, Shape, _)|_]
    ->  atom_concat(:, Shape, Shown)
    ;   Target = builtin(orders, _), memberchk(option(_, 'Group', _), Options), takes_option(Name, _)
    ->  Shown = ':Group'
    ;   Shown = ''
    ),
    atom_concat(Name, Shown, Callee),
    call_text(Callee, Labels, Text).
