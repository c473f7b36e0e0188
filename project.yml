title: spacy-absa
description: >-
  Trains both papers' models (`all`), a quick offline example (`demo`), the bundled model
  (`distill`), and the experiments behind docs/results.md (`reproduce`). Set a variable with, for
  example, `spacy project run all . --vars.corpora FOLDER`.

vars:
  # "web", or a folder that already holds the corpora, laid out like assets/downloads.
  corpora: web
  # A folder of unlabelled reviews: DOMAIN.txt.gz, one review a line. `distill` needs it.
  reviews: none
  # Labelled sentences that `distill` scores on and never trains on; see docs/training.md.
  holders_dev: none
  teacher: FacebookAI/roberta-large
  teacher_width: 1024
  teacher_frozen_layers: 12
  # Passes over the teacher's labels, in the student's first stage and in each polishing run.
  student_rounds: 4
  polishing_rounds: 1.3
  gpu_id: -1
  version: 0.1.0

directories: [corpus, training, metrics, packages]

workflows:
  all:
    - fetch
    - convert
    - word2vec
    - train-dual-crf
    - evaluate-dual-crf
    - package-dual-crf
    - train-stepwise-holder
    - evaluate-stepwise-holder
    - package-stepwise-holder
  demo: [convert-own, train-demo, evaluate-demo]
  distill:
    - fetch
    - prepare-teacher
    - train-teacher
    - evaluate-teacher
    - sample
    - label
    - train-student
    - polish-student
    - bundle
    - evaluate-bundle
  reproduce: [fetch, convert, convert-own, word2vec, experiments]

commands:
  - name: fetch
    help: Gather the corpora and check their checksums
    script:
      - python -m scripts.fetch --source ${vars.corpora}

  - name: convert
    help: Split the corpora and write them as DocBins
    script:
      - python -m scripts.convert_corpora assets/downloads corpus/public
    deps: [assets/downloads, scripts/convert_corpora.py, scripts/splits.py]
    outputs: [corpus/public]

  - name: word2vec
    help: Train word vectors on reviews
    script:
      - python -m scripts.word2vec assets/downloads training/vectors --reviews ${vars.reviews}
    deps: [assets/downloads, scripts/word2vec.py]
    outputs: [training/vectors]

  - name: train-dual-crf
    help: Train the dual-label model on SemEval-2014 restaurants
    script:
      - >-
        python -m spacy train configs/dual_crf.cfg -o training/dual_crf --gpu-id ${vars.gpu_id}
        --paths.train corpus/public/restaurants/train.spacy
        --paths.dev corpus/public/restaurants/dev.spacy --paths.vectors training/vectors
    deps: [configs/dual_crf.cfg, corpus/public/restaurants, training/vectors]
    outputs: [training/dual_crf/model-best]

  - name: evaluate-dual-crf
    help: Score it on the test set
    script:
      - >-
        python -m spacy evaluate training/dual_crf/model-best corpus/public/restaurants/test.spacy
        --spans-key aspects -o metrics/dual_crf.json --gpu-id ${vars.gpu_id}
    deps: [training/dual_crf/model-best, corpus/public/restaurants]
    outputs: [metrics/dual_crf.json]

  - name: package-dual-crf
    help: Build its wheel
    script:
      - >-
        python -m spacy package training/dual_crf/model-best packages --name absa_dual_crf
        --version ${vars.version} --build wheel --force
    deps: [training/dual_crf/model-best]
    outputs: ["packages/en_absa_dual_crf-${vars.version}/dist"]

  - name: train-stepwise-holder
    help: Train the stepwise model on OpeNER's English hotel reviews
    script:
      - >-
        python -m spacy train configs/stepwise_holder.cfg -o training/stepwise_holder
        --gpu-id ${vars.gpu_id} --paths.train corpus/public/opener_en/train.spacy
        --paths.dev corpus/public/opener_en/dev.spacy
    deps: [configs/stepwise_holder.cfg, corpus/public/opener_en]
    outputs: [training/stepwise_holder/model-best]

  - name: evaluate-stepwise-holder
    help: Score it on the test set
    script:
      - >-
        python -m spacy evaluate training/stepwise_holder/model-best
        corpus/public/opener_en/test.spacy --spans-key holders -o metrics/stepwise_holder.json
        --gpu-id ${vars.gpu_id}
    deps: [training/stepwise_holder/model-best, corpus/public/opener_en]
    outputs: [metrics/stepwise_holder.json]

  - name: package-stepwise-holder
    help: Build its wheel
    script:
      - >-
        python -m spacy package training/stepwise_holder/model-best packages
        --name absa_stepwise_holder --version ${vars.version} --build wheel --force
    deps: [training/stepwise_holder/model-best]
    outputs: ["packages/en_absa_stepwise_holder-${vars.version}/dist"]

  - name: convert-own
    help: Split our own corpus and write it as DocBins
    script:
      - python -m scripts.convert_own assets/corpus corpus/own
    deps: [assets/corpus, scripts/convert_own.py, scripts/splits.py]
    outputs: [corpus/own]

  - name: train-demo
    help: Train both components on our own corpus, with no network
    script:
      - >-
        python -m spacy train configs/demo.cfg -o training/demo --gpu-id ${vars.gpu_id}
        --paths.train corpus/own/train.spacy --paths.dev corpus/own/dev.spacy
    deps: [configs/demo.cfg, corpus/own]
    outputs: [training/demo/model-best]

  - name: evaluate-demo
    help: Score them on its test set
    script:
      - >-
        python -m spacy evaluate training/demo/model-best corpus/own/test.spacy
        --spans-key aspects -o metrics/demo.json --gpu-id ${vars.gpu_id}
    deps: [training/demo/model-best, corpus/own]
    outputs: [metrics/demo.json]

  - name: prepare-teacher
    help: Make the global split, and the teacher's training data
    script:
      - >-
        python -m scripts.distill.prepare_teacher assets/downloads ${vars.reviews} corpus/distill
        --holders-dev ${vars.holders_dev}
    deps:
      - assets/downloads
      - assets/corpus
      - assets/review_labels
      - scripts/distill/conventions.py
      - scripts/distill/gold.py
      - scripts/distill/mix.py
      - scripts/distill/prepare_teacher.py
    outputs:
      - corpus/distill/teacher.jsonl
      - corpus/distill/dev
      - corpus/distill/test

  - name: train-teacher
    help: Train both heads on a large encoder
    script:
      - >-
        python -m scripts.distill.train corpus/distill/teacher.jsonl training/distill/teacher
        --gpu-id ${vars.gpu_id} --vars.encoder ${vars.teacher}
        --vars.width ${vars.teacher_width} --vars.frozen_layers ${vars.teacher_frozen_layers}
        --vars.dropout 0.1 --vars.batch_words 900 --vars.warmup_steps 80
        --vars.learn_rate 0.00005 --vars.head_learn_rate_scale 15.0
    deps: [configs/distill.cfg, corpus/distill/teacher.jsonl]
    outputs: [training/distill/teacher]

  - name: evaluate-teacher
    help: Score it on the test sets
    script:
      - >-
        python -m scripts.distill.evaluate corpus/distill/test metrics/teacher_test.json
        --model training/distill/teacher
    deps: [training/distill/teacher, corpus/distill/test]
    outputs: [metrics/teacher_test.json]

  - name: sample
    help: Choose passages of the reviews to label
    script:
      - >-
        python -m scripts.distill.sample assets/downloads ${vars.reviews}
        corpus/distill/passages.jsonl --holders-dev ${vars.holders_dev}
    deps: [assets/downloads, "${vars.reviews}", scripts/distill/sample.py]
    outputs: [corpus/distill/passages.jsonl]

  - name: label
    help: Label them with the teacher, and keep its scores
    script:
      - >-
        python -m scripts.distill.label training/distill/teacher corpus/distill/passages.jsonl
        corpus/distill/silver --gpu-id ${vars.gpu_id}
    deps: [training/distill/teacher, corpus/distill/passages.jsonl]
    outputs: [corpus/distill/silver]

  - name: train-student
    help: Train both heads on MiniLM, from the teacher's labels and the gold data
    script:
      - >-
        python -m scripts.distill.prepare_student assets/downloads ${vars.reviews}
        corpus/distill/silver corpus/distill/student.jsonl --holders-dev ${vars.holders_dev}
        --rounds ${vars.student_rounds}
      - >-
        python -m scripts.distill.train corpus/distill/student.jsonl training/distill/student
        --gpu-id ${vars.gpu_id} --paths.silver corpus/distill/silver
    deps: [configs/distill.cfg, corpus/distill/silver, scripts/distill/prepare_student.py]
    outputs: [training/distill/student]

  - name: polish-student
    help: Train it further in two separate runs, and move it halfway to their average
    script:
      - >-
        python -m scripts.distill.prepare_student assets/downloads ${vars.reviews}
        corpus/distill/silver corpus/distill/polishing.jsonl --holders-dev ${vars.holders_dev}
        --rounds ${vars.polishing_rounds} --seed 1
      - >-
        python -m scripts.distill.train corpus/distill/polishing.jsonl training/distill/run1
        --gpu-id ${vars.gpu_id} --paths.silver corpus/distill/silver
        --paths.start_from training/distill/student --vars.learn_rate 0.00015 --system.seed 1
      - >-
        python -m scripts.distill.prepare_student assets/downloads ${vars.reviews}
        corpus/distill/silver corpus/distill/polishing.jsonl --holders-dev ${vars.holders_dev}
        --rounds ${vars.polishing_rounds} --seed 2
      - >-
        python -m scripts.distill.train corpus/distill/polishing.jsonl training/distill/run2
        --gpu-id ${vars.gpu_id} --paths.silver corpus/distill/silver
        --paths.start_from training/distill/student --vars.learn_rate 0.00015 --system.seed 2
      - >-
        python -m scripts.distill.average training/distill/run1 training/distill/run2
        training/distill/runs
      - >-
        python -m scripts.distill.average training/distill/runs training/distill/student
        training/distill/polished
    deps: [training/distill/student]
    outputs: [training/distill/polished]

  - name: bundle
    help: Round and calibrate the student, and put it in the package
    script:
      - >-
        python -m scripts.distill.bundle training/distill/polished corpus/distill/dev
        spacy_absa/pretrained/en_reviews
    deps: [training/distill/polished, scripts/distill/bundle.py]
    outputs: [spacy_absa/pretrained/en_reviews]

  - name: evaluate-bundle
    help: Score the bundled model on the dev and test sets
    script:
      - python -m scripts.distill.evaluate corpus/distill/dev metrics/bundled_dev.json
      - python -m scripts.distill.evaluate corpus/distill/test metrics/bundled_test.json
    deps: [spacy_absa/pretrained/en_reviews, corpus/distill/dev, corpus/distill/test]
    outputs: [metrics/bundled_dev.json, metrics/bundled_test.json]

  - name: experiments
    help: Run the experiments that have no result yet, and write the tables and plots
    script:
      - python -m scripts.reproduce.run --gpu-id ${vars.gpu_id} --holders-dev ${vars.holders_dev}
      - python -m scripts.reproduce.own_labels assets/downloads --holders-dev ${vars.holders_dev}
      - python -m scripts.reproduce.tables

assets:
  - dest: assets/downloads/semeval14/Restaurants_Train_v2.xml
    url: "https://raw.githubusercontent.com/l294265421/ABSA-datasets/d893e47d58a8899cabb366b8d0e4594af738e782/data/SemEval-2014-Task-4-REST/origin/SemEval%2714-ABSA-TrainData_v2%20%26%20AnnotationGuidelines/Restaurants_Train_v2.xml"
    checksum: "3ff69b7e88170c37f3bed0434048c1e3"
  - dest: assets/downloads/semeval14/Restaurants_Test_Gold.xml
    url: "https://raw.githubusercontent.com/l294265421/ABSA-datasets/d893e47d58a8899cabb366b8d0e4594af738e782/data/SemEval-2014-Task-4-REST/origin/ABSA_Gold_TestData/Restaurants_Test_Gold.xml"
    checksum: "fd54bef11744ea164ec09df63eff0734"
  - dest: assets/downloads/semeval14/Laptop_Train_v2.xml
    url: "https://raw.githubusercontent.com/l294265421/ABSA-datasets/d893e47d58a8899cabb366b8d0e4594af738e782/data/SemEval-2014-Task-4-LAPT/origin/SemEval%2714-ABSA-TrainData_v2%20%26%20AnnotationGuidelines/Laptop_Train_v2.xml"
    checksum: "caa69466ecf7b52321b056d1ebbfa726"
  - dest: assets/downloads/semeval14/Laptops_Test_Gold.xml
    url: "https://raw.githubusercontent.com/l294265421/ABSA-datasets/d893e47d58a8899cabb366b8d0e4594af738e782/data/SemEval-2014-Task-4-LAPT/origin/ABSA_Gold_TestData/Laptops_Test_Gold.xml"
    checksum: "dc2317ed5d4316555a66094aa9e4614b"
  - dest: assets/downloads/semeval16/ABSA16_Restaurants_Train_SB1_v2.xml
    url: "https://raw.githubusercontent.com/l294265421/ABSA-datasets/d893e47d58a8899cabb366b8d0e4594af738e782/data/SemEval-2016-Task-5-REST-SB1/origin/ABSA16_Restaurants_Train_SB1_v2.xml"
    checksum: "4594cfd2cd2f9bffa231e558f518e2fd"
  - dest: assets/downloads/semeval16/EN_REST_SB1_TEST.xml.gold
    url: "https://raw.githubusercontent.com/l294265421/ABSA-datasets/d893e47d58a8899cabb366b8d0e4594af738e782/data/SemEval-2016-Task-5-REST-SB1/origin/EN_REST_SB1_TEST.xml.gold"
    checksum: "6a31ce1b5920ec4d9cb295e411771c29"
  - dest: assets/downloads/semeval16/es/restaurants_train.xml
    url: "https://raw.githubusercontent.com/SwapnilSMane/Multilingual-Ngram-based-Convolutional-Network-MNCN-/c225fd8a01ad53057b7ccde934b386b71b28498e/data/SemEval-2016ABSA%20Restaurants-Spanish_Train_Subtask1.xml"
    checksum: "dcdfb84303251268121a2e71503c6bba"
  - dest: assets/downloads/semeval16/es/restaurants_test_gold.xml
    url: "https://raw.githubusercontent.com/SwapnilSMane/Multilingual-Ngram-based-Convolutional-Network-MNCN-/c225fd8a01ad53057b7ccde934b386b71b28498e/data/SP_REST_SB1_TEST.xml.gold"
    checksum: "172bc83229e3e5f3ff42404157169d8e"
  - dest: assets/downloads/aste/14lap/train_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/train_triplets.txt"
    checksum: "52cd030c5d4304d3332ea7938aeab476"
  - dest: assets/downloads/aste/14lap/dev_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/dev_triplets.txt"
    checksum: "d6a49af1df010088ce4dfdd7dc132af9"
  - dest: assets/downloads/aste/14lap/test_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/test_triplets.txt"
    checksum: "481cf1f351765f7a532faebe489bcb57"
  - dest: assets/downloads/aste/14res/train_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/train_triplets.txt"
    checksum: "8720c43a038c8ee68de817b4a440df54"
  - dest: assets/downloads/aste/14res/dev_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/dev_triplets.txt"
    checksum: "0b64dd4118e27f66468c4ec35b5485e2"
  - dest: assets/downloads/aste/14res/test_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/test_triplets.txt"
    checksum: "aa6cce632a30ca7bb1c1810326bb66e5"
  - dest: assets/downloads/aste/15res/train_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/train_triplets.txt"
    checksum: "a1ab47ddff51ff24639b66ea651c2667"
  - dest: assets/downloads/aste/15res/dev_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/dev_triplets.txt"
    checksum: "92f533128695fd1bf120e23b4f4363c1"
  - dest: assets/downloads/aste/15res/test_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/test_triplets.txt"
    checksum: "01a9ceb55b673d53263e35c96699690d"
  - dest: assets/downloads/aste/16res/train_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/train_triplets.txt"
    checksum: "31f2c150d69d18dd87e9f1943d50b7c0"
  - dest: assets/downloads/aste/16res/dev_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/dev_triplets.txt"
    checksum: "31e36d786b4aa0815ab20eb873207b25"
  - dest: assets/downloads/aste/16res/test_triplets.txt
    url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/test_triplets.txt"
    checksum: "4ee231d7a38ba19566ae537f11895e47"
  - dest: assets/downloads/ssa/opener_en/train.json
    url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/train.json"
    checksum: "22d6b09566b5ebc0516ae31106f07fdd"
  - dest: assets/downloads/ssa/opener_en/dev.json
    url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/dev.json"
    checksum: "645e6f801b1fb8c6f9bdab816983b2e3"
  - dest: assets/downloads/ssa/opener_en/test.json
    url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/test.json"
    checksum: "f2c074033f94a3386f224430d6f21ccc"
  - dest: assets/downloads/ssa/opener_es/train.json
    url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_es/train.json"
    checksum: "e769493123f3ab3543d120839e28e896"
  - dest: assets/downloads/ssa/opener_es/dev.json
    url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_es/dev.json"
    checksum: "19358ddba0ca854bc8697fad0909d487"
  - dest: assets/downloads/ssa/opener_es/test.json
    url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_es/test.json"
    checksum: "a65cd554acf85ed0edaafac231509df0"
  - dest: assets/downloads/mams/train.xml
    url: "https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/train.xml"
    checksum: "75ae4828f8826beb099a1fe5fc75fa59"
  - dest: assets/downloads/mams/val.xml
    url: "https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/val.xml"
    checksum: "f14f3d11e80c4d139a5e8654812f8836"
  - dest: assets/downloads/mams/test.xml
    url: "https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/test.xml"
    checksum: "abf06fbe3cb761ccee2c571bbaed7183"
  - dest: assets/downloads/acos/laptop_quad_train.tsv
    url: "https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_train.tsv"
    checksum: "1e9a852c85cfb6b17e3e64c086196e8e"
  - dest: assets/downloads/memd/books/train.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Train.json"
    checksum: "164a03d78ce1700dabeb2df45a2f5a3b"
  - dest: assets/downloads/memd/clothing/train.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Train.json"
    checksum: "8fac8940f26358b3434f505ce45807cd"
  - dest: assets/downloads/memd/hotel/train.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Train.json"
    checksum: "0e1699de1d3018386842feac92ed3bb9"
  - dest: assets/downloads/memd/laptop/train.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Train.json"
    checksum: "7dec40e06082921b84fa1c8782bd3bbe"
  - dest: assets/downloads/memd/restaurant/train.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Train.json"
    checksum: "7586569c2c5e780dd59c6f5a2af32757"
  - dest: assets/downloads/acos/laptop_quad_dev.tsv
    url: "https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_dev.tsv"
    checksum: "0d39fade2fd22da991fb8c807d6725fe"
  - dest: assets/downloads/memd/books/dev.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Dev.json"
    checksum: "5981b1e3d6642543b30d3d88fcd8666f"
  - dest: assets/downloads/memd/clothing/dev.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Dev.json"
    checksum: "8f95f68cdaba954df3e2fe8107feb919"
  - dest: assets/downloads/memd/hotel/dev.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Dev.json"
    checksum: "adbeb7ca23f9cc1a939d88936c594229"
  - dest: assets/downloads/memd/laptop/dev.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Dev.json"
    checksum: "d998c1d4be0f67301985e47d01aa6119"
  - dest: assets/downloads/memd/restaurant/dev.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Dev.json"
    checksum: "bd11a88417b1a145045fd5b1a5a0af30"
  - dest: assets/downloads/acos/laptop_quad_test.tsv
    url: "https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_test.tsv"
    checksum: "3193c291feec9e3eb1e48e099e4fd765"
  - dest: assets/downloads/memd/books/test.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Test.json"
    checksum: "9064ce59ba9a9a984f0f4a28a866c855"
  - dest: assets/downloads/memd/clothing/test.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Test.json"
    checksum: "dbcbe2b368bea71cf29a6b30b63a88e7"
  - dest: assets/downloads/memd/hotel/test.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Test.json"
    checksum: "4e7e24db5083b0006ee1dfe1fadb91cb"
  - dest: assets/downloads/memd/laptop/test.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Test.json"
    checksum: "f79aa764a5f113aaba28a4986822a85d"
  - dest: assets/downloads/memd/restaurant/test.json
    url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Test.json"
    checksum: "53d9ce13f485eb84f75adcb67e268ae0"
  - dest: assets/downloads/dmaste/beauty/dev.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/dev.txt"
    checksum: "13184bd5a1912620d09665cad43d7f34"
  - dest: assets/downloads/dmaste/beauty/test.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/test.txt"
    checksum: "99ecc60ce6f780844d95456042221bed"
  - dest: assets/downloads/dmaste/beauty/train.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/train.txt"
    checksum: "cd0f85a10d0431d3c8c543c9d8763655"
  - dest: assets/downloads/dmaste/electronics/dev.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/dev.txt"
    checksum: "01b1a976947955326260ce2f4a339d0f"
  - dest: assets/downloads/dmaste/electronics/test.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/test.txt"
    checksum: "074401946efcc4e71c38bdb891995ed2"
  - dest: assets/downloads/dmaste/electronics/train.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/train.txt"
    checksum: "21bd620d6ed67601df57fd08b1604a52"
  - dest: assets/downloads/dmaste/fashion/dev.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/dev.txt"
    checksum: "de47ba73f330a9f16731da0576cd657a"
  - dest: assets/downloads/dmaste/fashion/test.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/test.txt"
    checksum: "17a1b080ccd92def0295f63966eb2ecb"
  - dest: assets/downloads/dmaste/fashion/train.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/train.txt"
    checksum: "386c3046ef9192ef31c84f2daca6bf96"
  - dest: assets/downloads/dmaste/home/dev.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/dev.txt"
    checksum: "258fb0d32eb327222f5306d14892fb68"
  - dest: assets/downloads/dmaste/home/test.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/test.txt"
    checksum: "18e1b885313248de1928744d9bd59968"
  - dest: assets/downloads/dmaste/home/train.txt
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/train.txt"
    checksum: "df9b7ef18d85226dbd5462824cdf095e"
