complete -c seg -n __fish_use_subcommand -l version -d 'Print the version.'
complete -c seg -n __fish_use_subcommand -a segment -d 'Print a bill one provision a line. Only white space changes.'
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'The kind of segment. Default: provision.' -s u -l unit -x -a provision
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Cut where the probability is above this. Lower cuts more.' -l threshold -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Drop letterheads, stamps and page numbers.' -l remove-noise
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Keep noise that has more characters than this, spaces aside. Default: 600.' -l max-noise-length -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Keep only this part. Repeat it for several.' -l section -x -a 'body justification annex'
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'A regular expression for the heading of the justification.' -l justification-pattern -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'The input'"'"'s encoding, if not UTF-8, UTF-16 or cp1252.' -l encoding -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'A segment a line: its text (the default), or a JSON object.' -s f -l format -x -a 'lines jsonl'
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Write to this file, whole or not at all.' -s o -l output -r
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'End each segment with NUL, not a newline.' -s 0 -l null
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Add each token'"'"'s span and label. Implies jsonl.' -l labels
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Add each token'"'"'s span and pooled logits. Implies jsonl.' -l logits
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'A model folder or name.' -s m -l model -r
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Tokens that the model reads at once.' -l window -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'The step between windows: tokens (128) or a fraction (0.25).' -l shift -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'How overlapping windows are combined.' -l pooling -x -a 'sum max gaussian asymmetric-max'
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Windows in a batch. Default: 16.' -l batch-size -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Threads. The default is one for each core.' -s j -l jobs -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from ' -d 'Show the help.' -s h -l help
