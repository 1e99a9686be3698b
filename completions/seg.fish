complete -c seg -n __fish_use_subcommand -l version -d 'Print the version.'
complete -c seg -n __fish_use_subcommand -a segment -d 'Print a law one provision a line, or prose with semantic line breaks.'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'auto (the default): provision for a law, else line.' -s u -l unit -x -a 'auto provision sentence line topic role'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Cut where the probability is above this.' -l threshold -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'The most characters in a segment, or in a line of a reflow.' -l max-length -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Join a topic with fewer characters to a neighbour.' -l min-length -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Words never to cut after, one a line.' -l abbreviations -r
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'In a reflow, ignore the line breaks that are there.' -l rewrap
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Keep only this part of a judgment. Repeat it for several.' -l role -x -a 'other fact reasoning decision'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Drop letterheads, stamps and page numbers.' -l remove-noise
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Drop what the publisher struck out, in HTML or DOCX.' -l in-force
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Keep noise that has more characters than this (600).' -l max-noise-length -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Keep only this part. Repeat it for several.' -l section -x -a 'body justification annex'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Keep all that lies below this level in one segment.' -l level -x -a 'article paragraph'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'A regular expression for the heading of the justification.' -l justification-pattern -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'jsonl: a document a line. The default goes by the file'"'"'s content and name.' -l input-format -x -a 'text jsonl pdf docx html'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'In a folder, pass over what matches this .gitignore line.' -l exclude -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'The key of a JSONL record'"'"'s text (text).' -l field -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'auto (the default): by the extension, or else the content.' -l markup -x -a 'auto text markdown latex typst rst asciidoc org verbatim'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'A segment a line, as text, JSON or CSV; the document with new line breaks; a law'"'"'s outline, or its Akoma Ntoso; or the text, uncut. The default is reflow for line, else lines.' -s f -l format -x -a 'lines jsonl reflow tree csv akn noise text'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Write to this file, whole or not at all.' -s o -l output -r
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'End each segment with NUL, not a newline.' -s 0 -l null
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Reflow the files themselves.' -l in-place
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Name the files that a reflow would change, and exit 1.' -l check
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Show what a reflow would change.' -l diff
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Say on stderr what was chosen, and any gaps in a law'"'"'s numbering.' -s v -l verbose
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Keep the line breaks and spaces in each segment.' -l verbatim
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Add each token'"'"'s span and label. Implies jsonl.' -l labels
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Add each token'"'"'s span and pooled logits. Implies jsonl.' -l logits
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Have this seg serve do the cutting.' -l server -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'A bundled model, a folder or a Hub id. Repeat it for a vote on topics.' -s m -l model -r
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'A tokenizer'"'"'s folder or Hub id, if it is not with the model.' -l tokenizer -r
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Where the network runs.' -l device -x -a 'auto cpu cuda mps'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Tokens that the model reads at once.' -l window -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'The step between windows: tokens (128) or a fraction (0.25).' -l shift -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'How overlapping windows are combined.' -l pooling -x -a 'sum max gaussian asymmetric-max'
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Windows in a batch.' -l batch-size -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Threads. The default is one for each core.' -s j -l jobs -x -a ''
complete -c seg -n 'not __fish_seen_subcommand_from finetune evaluate quantize dataset-export models serve cases' -d 'Show the help.' -s h -l help
complete -c seg -n __fish_use_subcommand -a finetune -d 'Teach a model your own documents. Run it again to resume.'
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'The model folder to write.' -s o -l output -r
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Replace the folder if it exists.' -l force
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'The default is the model'"'"'s, or line for markup, or else provision.' -s u -l unit -x -a 'provision sentence line topic role'
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Headings down to this level start a topic.' -l heading-level -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Start from this bundled model, folder or Hub encoder.' -l base -r
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'A tokenizer'"'"'s folder or Hub id, if it is not with the model.' -l tokenizer -r
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Start from random weights.' -l from-scratch
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'The kind of network: the base'"'"'s, or else lstm.' -l arch -x -a 'lstm bert'
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Tokens that the model reads at once.' -l window -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Where the network runs. Default: auto.' -l device -x -a 'auto cpu cuda mps'
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'At its peak.' -l lr -l learning-rate -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Passes over the examples.' -l epochs -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Windows in a batch.' -l batch-size -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Batches in a step. Default: 1.' -l gradient-accumulation -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Stop after this many epochs with no gain on held-back text.' -l early-stopping -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Extra weight on the tokens that it gets wrong. Default: 0.0.' -l misclassified-weight -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'The same seed gives the same model. Default: 0.' -l seed -x -a ''
complete -c seg -n '__fish_seen_subcommand_from finetune' -d 'Show the help.' -s h -l help
complete -c seg -n __fish_use_subcommand -a evaluate -d 'Score a model'"'"'s cuts against examples: precision, recall and F1, and Pk for topics.'
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'The default is the model'"'"'s, or line for markup, or else provision.' -s u -l unit -x -a 'provision sentence line topic role'
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'Hide the text'"'"'s own line breaks.' -l flat
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'Headings down to this level start a topic.' -l heading-level -x -a ''
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'How to print the figures. Default: table.' -s f -l format -x -a 'table json'
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'Show each wrong cut in context.' -l errors
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'Cut where the probability is above this.' -l threshold -x -a ''
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'A bundled model, a folder or a Hub id. Repeat it for a vote on topics.' -s m -l model -r
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'A tokenizer'"'"'s folder or Hub id, if it is not with the model.' -l tokenizer -r
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'Where the network runs. Default: auto.' -l device -x -a 'auto cpu cuda mps'
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'Tokens that the model reads at once.' -l window -x -a ''
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'The step between windows: tokens (128) or a fraction (0.25).' -l shift -x -a ''
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'How overlapping windows are combined.' -l pooling -x -a 'sum max gaussian asymmetric-max'
complete -c seg -n '__fish_seen_subcommand_from evaluate' -d 'Show the help.' -s h -l help
complete -c seg -n __fish_use_subcommand -a quantize -d 'Write an 8-bit copy of a model, and compare its size, speed and cuts.'
complete -c seg -n '__fish_seen_subcommand_from quantize' -d 'The model folder to write.' -s o -l output -r
complete -c seg -n '__fish_seen_subcommand_from quantize' -d 'Replace the folder if it exists.' -l force
complete -c seg -n '__fish_seen_subcommand_from quantize' -d 'Compare on this text, not on a made-up bill.' -l sample -r
complete -c seg -n '__fish_seen_subcommand_from quantize' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from quantize' -d 'A tokenizer'"'"'s folder or Hub id, if it is not with the model.' -l tokenizer -r
complete -c seg -n '__fish_seen_subcommand_from quantize' -d 'Show the help.' -s h -l help
complete -c seg -n __fish_use_subcommand -a dataset-export -d 'Convert examples or a dataset, pick passages to correct, or draw pairs on topics.'
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'From raw documents, the N passages the model is least sure of.' -l uncertain -x -a ''
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'By default what -o'"'"'s extension says, or else text.' -s f -l format -x -a 'text jsonl csv tsv dataset'
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'A file, or a new folder for a dataset.' -s o -l output -r
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'Leave the noise out.' -l remove-noise
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'The default is the model'"'"'s, or line for markup, or else provision.' -s u -l unit -x -a 'provision sentence line topic role'
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'Headings down to this level start a topic.' -l heading-level -x -a ''
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'Sections or paragraphs under like headings, or neighbours (the default).' -l strategy -x -a 'section paragraph consecutive'
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'Rows of anchor, positive and negative instead.' -l triplets
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'Pairs of each label for a passage, at most (3).' -l samples -x -a ''
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'JSON: the topics to keep, each with its headings.' -l synonyms -r
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'Shares of the documents, such as 80,10,10.' -l split -x -a ''
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'The same seed gives the same pairs. Default: 0.' -l seed -x -a ''
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'A bundled model, a folder or a Hub id.' -s m -l model -r
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'A tokenizer'"'"'s folder or Hub id, if it is not with the model.' -l tokenizer -r
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'Where the network runs. Default: auto.' -l device -x -a 'auto cpu cuda mps'
complete -c seg -n '__fish_seen_subcommand_from dataset-export' -d 'Show the help.' -s h -l help
complete -c seg -n __fish_use_subcommand -a models -d 'List the bundled models, and those converted into the cache.'
complete -c seg -n '__fish_seen_subcommand_from models' -d 'Show the help.' -s h -l help
complete -c seg -n __fish_use_subcommand -a serve -d 'Keep the models loaded, and answer over HTTP or MCP.'
complete -c seg -n '__fish_seen_subcommand_from serve' -d 'The address to listen on. There is no password. Default: 127.0.0.1.' -l host -x -a ''
complete -c seg -n '__fish_seen_subcommand_from serve' -d '0 takes a free one. Default: 8384.' -l port -x -a ''
complete -c seg -n '__fish_seen_subcommand_from serve' -d 'A name that clients may call it by.' -l allow-host -x -a ''
complete -c seg -n '__fish_seen_subcommand_from serve' -d 'Speak MCP on stdin and stdout, not HTTP.' -l mcp
complete -c seg -n '__fish_seen_subcommand_from serve' -d 'A bundled model, a folder or a Hub id. Repeat it for a vote on topics.' -s m -l model -r
complete -c seg -n '__fish_seen_subcommand_from serve' -d 'A tokenizer'"'"'s folder or Hub id, if it is not with the model.' -l tokenizer -r
complete -c seg -n '__fish_seen_subcommand_from serve' -d 'Where the network runs. Default: auto.' -l device -x -a 'auto cpu cuda mps'
complete -c seg -n '__fish_seen_subcommand_from serve' -d 'Show the help.' -s h -l help
complete -c seg -n __fish_use_subcommand -a cases -d 'Find similar judgments, by their facts, reasoning and decision.'
complete -c seg -n '__fish_seen_subcommand_from cases' -d 'Show the help.' -s h -l help
complete -c seg -n '__fish_seen_subcommand_from cases' -a split -d 'Write judgments as SAILER'"'"'s pre-training JSONL, with the articles that they cite.'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from split' -d 'Write to this file, whole or not at all.' -s o -l output -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from split' -d 'In a folder, pass over what matches this .gitignore line.' -l exclude -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from split' -d 'The key of a JSONL record'"'"'s text. Default: text.' -l field -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from split' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from split' -d 'Show the help.' -s h -l help
complete -c seg -n '__fish_seen_subcommand_from cases' -a pretrain -d 'Pre-train an encoder on the structure of judgments, as SAILER does. Run it again to resume.'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'The model folder to write.' -s o -l output -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'A BERT'"'"'s folder or Hub id to start from.' -s m -l base -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'Replace the folder if it exists.' -l force
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'Where the network runs. Default: auto.' -l device -x -a 'auto cpu cuda mps'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'The share of the facts to mask. Default: 0.15.' -l encoder-mask -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'And of the reasoning and the decision. Default: 0.45.' -l decoder-mask -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'Mask all the subwords of a word together.' -l whole-words
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d '0 is plain masked-language training. Default: 1.' -l decoder-layers -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'Passes over the records. Default: 5.' -l epochs -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'In place of --epochs.' -l steps -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'Records in a batch. Default: 16.' -l batch-size -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'Batches in a step. Default: 1.' -l gradient-accumulation -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'At its peak. Default: 0.0001.' -l lr -l learning-rate -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'The share of the steps in which the rate rises.' -l warmup -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'AdamW'"'"'s decay of the weights. Default: 0.02.' -l weight-decay -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'bf16 and fp16 are mixed precision. Default: fp32.' -l precision -x -a 'fp32 bf16 fp16'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'Subwords that it reads at once. Default: 512.' -l max-length -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'The same seed gives the same model. Default: 0.' -l seed -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from pretrain' -d 'Show the help.' -s h -l help
complete -c seg -n '__fish_seen_subcommand_from cases' -a finetune -d 'Teach an encoder which cases are alike. Run it again to resume.'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'The model folder to write.' -s o -l output -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'A BERT'"'"'s folder or Hub id to start from.' -s m -l base -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'Replace the folder if it exists.' -l force
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'Where the network runs. Default: auto.' -l device -x -a 'auto cpu cuda mps'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'Of a query'"'"'s own, in each batch. Default: 3.' -l negatives -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'Passes over the records. Default: 3.' -l epochs -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'In place of --epochs.' -l steps -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'Records in a batch. Default: 8.' -l batch-size -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'Batches in a step. Default: 1.' -l gradient-accumulation -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'At its peak. Default: 3e-05.' -l lr -l learning-rate -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'The share of the steps in which the rate rises.' -l warmup -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'AdamW'"'"'s decay of the weights. Default: 0.02.' -l weight-decay -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'bf16 and fp16 are mixed precision. Default: fp32.' -l precision -x -a 'fp32 bf16 fp16'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'Subwords that it reads at once. Default: 256.' -l max-length -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'The same seed gives the same model. Default: 0.' -l seed -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from finetune' -d 'Show the help.' -s h -l help
complete -c seg -n '__fish_seen_subcommand_from cases' -a index -d 'Index judgments for search.'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from index' -d 'The folder to write.' -s o -l output -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from index' -d 'Replace the folder if it exists.' -l force
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from index' -d 'In a folder, pass over what matches this .gitignore line.' -l exclude -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from index' -d 'The key of a JSONL record'"'"'s text. Default: text.' -l field -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from index' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from index' -d 'Add vectors from this encoder.' -s m -l model -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from index' -d 'Show the help.' -s h -l help
complete -c seg -n '__fish_seen_subcommand_from cases' -a search -d 'Print the judgments most like each query, with the passage that matched.'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from search' -d 'Hits for each query: 10, or 1,000 for trec.' -l top -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from search' -d 'How to print the hits. Default: table.' -s f -l format -x -a 'table jsonl trec'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from search' -d 'Write to this file, whole or not at all.' -s o -l output -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from search' -d 'The key of a JSONL record'"'"'s text. Default: text.' -l field -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from search' -d 'The input'"'"'s encoding, if seg cannot tell it.' -l encoding -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from search' -d 'The index'"'"'s encoder, if it has moved.' -s m -l model -r
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from search' -d 'The vectors'"'"' share of a score. Default: 0.25.' -l dense-share -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from search' -d 'Show the help.' -s h -l help
complete -c seg -n '__fish_seen_subcommand_from cases' -a evaluate -d 'Score a run against judgments of relevance.'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from evaluate' -d 'Such as MAP or nDCG@10. Repeat it.' -l measure -x -a ''
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from evaluate' -d 'How to print the figures. Default: table.' -s f -l format -x -a 'table json'
complete -c seg -n '__fish_seen_subcommand_from cases; and __fish_seen_subcommand_from evaluate' -d 'Show the help.' -s h -l help
