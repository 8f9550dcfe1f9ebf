"""AWS's endpoint, noting who called what in IAM's words. A function's access key is its logical id."""

import json
import re
from collections import defaultdict
from urllib.parse import unquote

from parlor_tools.local.cloud import ACCOUNT, REGION, cloud
from parlor_tools.serving import Response

SOCKET_API = "socket-api"


def arn(service, resource):
    return f"arn:aws:{service}:{REGION}:{ACCOUNT}:{resource}"


def queue_arn(url):
    return arn("sqs", url.rpartition("/")[2])


class Trail:
    def __init__(self):
        self.calls = defaultdict(set)
        self.partitions = defaultdict(set)
        """Each query of the table and each delete, with the partition key that IAM would check."""
        self.refusing = None
        """A service whose calls fail."""

    def __call__(self, request):
        signed = re.search(r"Credential=(\w+)/\d+/[\w-]+/([\w-]+)/", request.headers["authorization"])
        caller, service = signed.groups()
        self.calls[caller].update((f"{service}:{action}", each) for action, each in _needs(service, request))
        if service == "dynamodb":
            self.partitions[caller].update(_partitions(request))
        if service == self.refusing:
            return Response.of_json({"__type": "AccessDenied"}, 400)
        return Response(200) if service == "execute-api" else cloud(request)


def _needs(service, request):
    """The actions that IAM would check, each with its resource."""
    path = unquote(request.path)
    if service == "execute-api":
        _, stage, rest = path.split("/", 2)
        return [("ManageConnections", arn(service, f"{SOCKET_API}/{stage}/{request.method}/{rest}"))]
    if service == "s3":
        return _s3_needs(request, f"arn:aws:s3:::{path.strip('/')}")
    action, body = request.headers["x-amz-target"].partition(".")[2], json.loads(request.body)
    if action == "TransactWriteItems":  # IAM checks each of its writes, as if it were made alone.
        writes = [each for write in body["TransactItems"] for each in write.items()]
        return [(f"{kind}Item", arn(service, f"table/{write['TableName']}")) for kind, write in writes]
    if service == "dynamodb":
        index = f"/index/{body['IndexName']}" if "IndexName" in body else ""
        return [(action, arn(service, f"table/{body['TableName']}{index}"))]
    action = action.removesuffix("Batch")  # IAM knows no batches of messages.
    return [(action, queue_arn(body["QueueUrl"]) if service == "sqs" else body["SecretId"])]


def _partitions(request):
    action, body = request.headers["x-amz-target"].partition(".")[2], json.loads(request.body)
    if action == "Query" and "IndexName" not in body:
        return [("dynamodb:Query", body["ExpressionAttributeValues"][":pk"]["S"])]
    return [("dynamodb:DeleteItem", body["Key"]["pk"]["S"])] if action == "DeleteItem" else []


def _s3_needs(request, resource):
    match request.method, re.split("[=&]", request.query)[0]:
        case "PUT", "":
            return [("PutObject", resource)]
        case "GET", "list-type":
            return [("ListBucket", resource)]
        case "POST", "delete":
            keys = re.findall("<Key>(.*?)</Key>", request.body.decode())
            return [("DeleteObject", f"{resource}/{key}") for key in keys]
    return [(f"{request.method} ?{request.query}", resource)]
