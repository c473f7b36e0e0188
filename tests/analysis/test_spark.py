import shutil
import sys

import pytest

sql = pytest.importorskip("pyspark.sql")
if not shutil.which("java"):
    pytest.skip("Spark needs Java", allow_module_level=True)

from spacy_absa.analysis.spark import add_sentiment  # noqa: E402

TEXTS = [
    "😀 John said the soup was great, but the staff was rude.",
    None,
    "",
    "La sopa estaba muy buena y el servicio fue excelente.",
    "Great! The room was dirty.",
    "We came on Tuesday.",
]


@pytest.fixture(scope="module")
def spark(rules_installed, tmp_path_factory):
    """An executor in a process of its own, which listens on loopback alone."""
    settings = {
        "spark.master": "local-cluster[1,1,1024]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        "spark.sql.execution.arrow.maxRecordsPerBatch": "2",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with sql.SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session


@pytest.mark.parametrize("kind", ["rules", "bundled"])
def test_spark_gives_the_commands_results(spark, analyze, rule_path, kind):
    model = rule_path if kind == "rules" else None
    expected = analyze("-", stdin="\n".join(text or "" for text in TEXTS), model=model).results
    frame = spark.createDataFrame(list(enumerate(TEXTS)), "id int, body string").repartition(2)
    rows = sorted(add_sentiment(frame, "body", model=model).collect())
    assert [row.body for row in rows] == TEXTS
    assert [row.absa.asDict(recursive=True) for row in rows] == [
        {key: result.get(key) for key in ("aspects", "opinions", "skipped")} for result in expected
    ]
    assert rows[0].absa.opinions[0].holder.text == "John"
