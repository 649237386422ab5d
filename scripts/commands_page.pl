:- encoding(utf8).

/** <module> Rewrites docs/commands.md, and the tables that end docs/world.md, from prolog/tables/

`make tables` runs it. The pages are those below the current folder.
*/

:- use_module('../prolog/tables/commands').
:- use_module('../prolog/tables/fields').
:- initialization(main, main).

main :-
    rewrite('docs/commands.md', commands_page),
    rewrite('docs/world.md', world_tables).

%   rewrite(+File, :Printing): what follows the file's first comment gives way to what Printing prints.
rewrite(File, Printing) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), read_string(In, _, Old), close(In)),
    once(sub_string(Old, _, _, Rest, "-->\n")),
    sub_string(Old, 0, _, Rest, Kept),
    with_output_to(string(New), Printing),
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), format(Out, "~s~s", [Kept, New]), close(Out)).

world_tables :-
    maplist(group_section, [senses, orders]),
    state_sections.

commands_page :-
    lines([ "",
            "Everything that Botalk has built in. Arguments come in the order shown, and their labels may be left out.",
            "[The language reference](language.md#commands) explains calls, and how to define your own commands."
          ]),
    findall(Group, builtin(_, Group, _, _), Groups),
    list_to_set(Groups, InOrder),
    maplist(group_section, InOrder),
    state_sections,
    section("Properties", "A property follows a value: `Squad.length`."),
    rows_table("Property", "Gives", Name-Help, property(Name, _, _, Help), ".~w").

state_sections :-
    section("Gamestate", "The world supplies these. Under `botalk run` all but `Turn` are null."),
    rows_table("Name", "Holds", Name-Help, gamestate(Name, _, Help), "!Gamestate:~w"),
    section("Fields", "What the world gives is made of records. A step reads a field: `!Gamestate:Me|Position|X`."),
    findall(Shape, field(Shape, _, _, _), Shapes),
    list_to_set(Shapes, EachOnce),
    maplist(shape_table, EachOnce).

group_section(Group) :-
    (   heading(Group, Title, Remark)
    ->  section(Title, Remark)
    ;   existence_error(heading, Group)
    ),
    group_tables(Group).

heading(output, "Output", "").
heading(mind, "Mind", "A bare name that is not a variable stands for itself: `!Trigger[Walk]`.").
heading(goals, "Goals", "The goal is a bare name or an `(expression)`, and the arguments are those of its plans. `:Goal|Receiver` asks another agent. Achieve and Attempt wait, and may end with `for n`.").
heading(message, "Messages", "The receiver is `Broadcast`, or a variable or `(expression)` that holds an id or a list of ids.").
heading(marks, "Marks", "`!Draw` [marks the map of a report](debugging.md#marking-the-map-draw). Places and lengths are in metres.").
heading(society, "Society", "").
heading(failing, "Failing", "").
heading(numbers, "Numbers", "").
heading(chance, "Chance", "The seed and the agent's id decide its stream.").
heading(data, "Data", "").
heading(senses, "Senses", "The world answers these at once. Under `botalk run` it is empty.").
heading(orders, "Orders", "The world carries these out at the end of the turn. `botalk run` prints them.").

group_tables(message) :- !,
    rows_table("Command", "Does", Call-Help, message_call(Call, Help), "~w").
group_tables(marks) :- !,
    rows_table("Command", "Draws", Call-Help, mark_call(Call, Help), "~w"),
    findall(Colour, mark_colour(Colour), Colours),
    atomic_list_concat(Colours, ', ', Listed),
    format("~nA colour may follow the shape, as in `!Draw:Circle|Red[10, 20, 5]`: ~w.~n", [Listed]).
group_tables(Group) :-
    rows_table("Command", "Does", Call-Help, command_call(Group, Call, Help), "~w"),
    (   Group == orders
    ->  lines(["", "Options follow an order's name: `!WalkTo:Queued[10, 20]`."]),
        rows_table("Option", "Does", Option-Help, distinct(Option, order_option(_, Option, Help)), ":~w")
    ;   true
    ).

command_call(goals, Call, Help) :- !,
    builtin(Name, goals, _, Help),
    format(string(Call), "!~w:Goal[…]", [Name]).
command_call(Group, Call, Help) :-
    builtin(Name, Group, Labels, Help),
    (   Labels == []
    ->  format(string(Call), "!~w", [Name])
    ;   atomic_list_concat(Labels, ', ', Arguments),
        format(string(Call), "!~w[~w]", [Name, Arguments])
    ).

mark_call(Call, Help) :-
    mark_shape(Shape, Takes, _, Help),
    pairs_keys(Takes, Labels),
    atomic_list_concat(Labels, ', ', Arguments),
    format(string(Call), "!Draw:~w[~w]", [Shape, Arguments]).

% A bar would end the table's cell.
message_call(Call, Help) :-
    message_type(Type, Label-_, _, Help),
    format(string(Call), "!SendMessage:~w\\|Receiver[~w]", [Type, Label]).

shape_table(Shape) :-
    findall(Code, ( member(Type, [Shape, list(Shape)]), origin(Type, Code) ), Codes),
    atomic_list_concat(Codes, ', ', Origins),
    format("~n### ~w~n~nFrom ~w.~n", [Shape, Origins]),
    rows_table("Field", "Holds", Name-Help, field(Shape, Name, _, Help), "~w").

origin(Type, Code) :- gamestate(Name, Type, _), format(string(Code), "`!Gamestate:~w`", [Name]).
origin(Type, Code) :- command(Name, _, _, Type, _, _, _), format(string(Code), "`!~w`", [Name]).
origin(Type, Code) :-
    field(Shape, Name, Type, _),
    ( sub_atom(Shape, _, 1, 0, s) -> Ending = "'" ; Ending = "'s" ),
    format(string(Code), "the ~w~w `~w`", [Shape, Ending, Name]).

section(Title, Remark) :-
    format("~n## ~w~n", [Title]),
    (   Remark == ""
    ->  true
    ;   lines(["", Remark])
    ).

rows_table(Left, Right, Code-Help, Rows, Form) :-
    format("~n| ~w | ~w |~n|---|---|~n", [Left, Right]),
    forall(Rows, format("| `~@` | ~w |~n", [format(Form, [Code]), Help])).

lines(Lines) :-
    forall(member(Line, Lines), writeln(Line)).
