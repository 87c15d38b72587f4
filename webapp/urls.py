from csp.decorators import csp_update
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from webapp.serving import errors
from webapp.status import health

# Swagger UI styles its elements inline. Its script stays in a file of its own.
api_docs = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    SpectacularSwaggerSplitView.as_view(url_name="api-schema")
)

api = [
    path("", include("webapp.search.api_urls")),
    path("", include("webapp.projects.api_urls")),
    path("", include("webapp.corpora.api_urls")),
    path("", include("webapp.paraphrases.api_urls")),
    path("", include("webapp.jobs.api_urls")),
    path("", include("webapp.runs.api_urls")),
    path("", include("webapp.evaluation.api_urls")),
    path("", include("webapp.judgments.api_urls")),
    path("", include("webapp.writing.api_urls")),
    path("", include("webapp.translating.api_urls")),
    path("", include("webapp.status.api_urls")),
]
urlpatterns = [
    # First, since patterns are tried in order and programs ask most often.
    path("api/v1/", include(api)),
    path("health/", health.alive, name="health"),
    path("health/ready/", health.ready, name="health-ready"),
    path("", include("webapp.search.urls")),
    path("", include("webapp.projects.account_urls")),
    path("", include("webapp.projects.urls")),
    path("corpora/", include("webapp.corpora.urls")),
    path("paraphrases/", include("webapp.paraphrases.urls")),
    path("jobs/", include("webapp.jobs.urls")),
    path("sample/", include("webapp.samples.urls")),
    path("", include("webapp.runs.urls")),
    path("", include("webapp.evaluation.urls")),
    path("", include("webapp.judgments.urls")),
    path("", include("webapp.writing.urls")),
    path("", include("webapp.translating.urls")),
    path("", include("webapp.closing.urls")),
    path("", include("webapp.status.urls")),
    path("api/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/docs/", api_docs, name="api-docs"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
