AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Parlor, two-player board games for Topia worlds and the browser.

Parameters:
  InteractiveKey:
    Description: The public key of your Topia integration, or "none" for a stack that serves only the web.
    Type: String
    AllowedPattern: ' *\S+ *'
    ConstraintDescription: must be your Topia public key, or none
  InteractiveSecret:
    Description: The secret of your Topia integration, or "none" for a stack that serves only the web.
    Type: String
    NoEcho: true
    AllowedPattern: ' *\S+ *'
    ConstraintDescription: must be your Topia secret, or none
  Web:
    Description: Whether to serve the games in the browser too.
    Type: String
    Default: "off"
    # YAML reads a bare on as true, and SAM passes that along as True.
    AllowedValues: ["on", "off", "true", "false", "True", "False"]
  Names:
    Description: What players are called. "filtered" replaces a rude name, and "generated" every name.
    Type: String
    Default: filtered
    AllowedValues: [filtered, typed, generated]
  BlockedWords:
    Description: More words that a name may not hold, with commas between them.
    Type: String
    Default: ""
    MaxLength: 800
    ConstraintDescription: must be at most 800 characters
  AllowedNames:
    Description: Real names that the filter must let through, with commas between them.
    Type: String
    Default: ""
    MaxLength: 150
    ConstraintDescription: must be at most 150 characters
  AlarmEmail:
    Description: Who is told when an alarm goes off.
    Type: String
    Default: ""
    AllowedPattern: '(\S+@\S+)?'
    ConstraintDescription: must be one e-mail address, or blank
  ResultDays:
    Description: How many days a game's result is kept, and a player's standing after their last game. 0 keeps neither.
    Type: String
    Default: "90"
    AllowedPattern: '\d{1,5}'
    ConstraintDescription: must be a whole number of days, or 0
  RequestsPerSecond:
    Description: The most requests that each route takes in a second. It bounds what strangers can cost you.
    Type: Number
    Default: 500
    MinValue: 1
  DomainName:
    Description: A domain of your own for the stack, such as games.example.com.
    Type: String
    Default: ""
    AllowedPattern: '(([a-z0-9-]+\.)+[a-z0-9-]+)?'
    ConstraintDescription: must be a host name in lower case, with no https:// and no path, or blank
  CertificateArn:
    Description: The ARN of that domain's certificate, in Certificate Manager in the stack's region.
    Type: String
    Default: ""
    AllowedPattern: '(arn:[\w-]+:acm:[\w-]+:\d{12}:certificate/[\w-]+)?'
    ConstraintDescription: must be a certificate's ARN, or blank
  AppUrl:
    Description: The API's address on a domain that you map yourself, such as https://games.example.com/api/.
    Type: String
    Default: ""
    AllowedPattern: '(https?://\S+/api/?)?'
    ConstraintDescription: must be a URL that ends in /api/, or blank
  ArtUrl:
    Description: The URL of a folder that holds your own pictures. Blank has the stack host Parlor's.
    Type: String
    Default: ""
    AllowedPattern: '(https?://\S+)?'
    ConstraintDescription: must be a URL that starts with https://, or blank
  InstanceDomain:
    Description: The host of Topia's API.
    Type: String
    Default: api.topia.io
  InstanceProtocol:
    Description: How Topia's API is reached.
    Type: String
    Default: https
    AllowedValues: [https, http]
  TextAssetId:
    Description: The Topia asset that labels are dropped from.
    Type: String
    Default: textAsset
  WebImageAssetId:
    Description: The Topia asset that pictures are dropped from.
    Type: String
    Default: webImageAsset
  CommitHash:
    Description: The commit being deployed, for the health route to show.
    Type: String
    Default: ""
  SheetId:
    Description: The id or URL of the Google spreadsheet that gets a row for each win. Blank turns that off.
    Type: String
    Default: ""
  SheetRange:
    Description: The tab or range that rows are added to.
    Type: String
    Default: Sheet1
  GoogleClientEmail:
    Description: The address of the service account that the spreadsheet is shared with.
    Type: String
    Default: ""
  GoogleKeyArn:
    Description: The full ARN of the Secrets Manager secret that holds the service account's key.
    Type: String
    Default: ""
    AllowedPattern: '(arn:[\w-]+:secretsmanager:[\w-]+:\d{12}:secret:\S+-\w{6})?'
    ConstraintDescription: must be a secret's full ARN (not its name, and never the key itself), or blank

Rules:
  ADomainNeedsACertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs CertificateArn.
      - Assert: !Equals [!Ref AppUrl, ""]
        AssertDescription: DomainName takes the place of AppUrl, which must be blank.
  SheetsNeedAServiceAccount:
    RuleCondition: !Not [!Equals [!Ref SheetId, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref GoogleClientEmail, ""]]
        AssertDescription: SheetId needs GoogleClientEmail.
      - Assert: !Not [!Equals [!Ref GoogleKeyArn, ""]]
        AssertDescription: SheetId needs GoogleKeyArn.

Conditions:
  HasWeb: !Or [!Equals [!Ref Web, "on"], !Equals [!Ref Web, "true"], !Equals [!Ref Web, "True"]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasDomain: !And [!Not [!Equals [!Ref DomainName, ""]], !Not [!Equals [!Ref CertificateArn, ""]]]
  HasAppUrl: !Not [!Equals [!Ref AppUrl, ""]]
  HasSheets: !And [!Not [!Equals [!Ref SheetId, ""]], !Not [!Equals [!Ref GoogleKeyArn, ""]]]
  HostsArt: !Equals [!Ref ArtUrl, ""]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [arm64]
    Handler: app.handler
    MemorySize: 1769 # One whole CPU.
    Timeout: 25
    Layers: [!Ref CoreLayer]
    LoggingConfig:
      LogGroup: !Ref Logs
    Environment:
      # A blank variable counts as unset. S3_BUCKET cannot be here: it comes from one of the functions.
      Variables:
        POWERTOOLS_SERVICE_NAME: !Ref AWS::StackName
        PYDANTIC_DISABLE_PLUGINS: "1" # Or every cold start searches the layer for them.
        TABLE_NAME: !Ref Table
        INTERACTIVE_KEY: !Ref InteractiveKey
        INTERACTIVE_SECRET_ARN: !Ref TopiaSecret
        APP_URL: !If [HasDomain, !Sub "https://${DomainName}/api/", !Ref AppUrl]
        INSTANCE_DOMAIN: !Ref InstanceDomain
        INSTANCE_PROTOCOL: !Ref InstanceProtocol
        TEXT_ASSET_ID: !Ref TextAssetId
        WEB_IMAGE_ASSET_ID: !Ref WebImageAssetId
        COMMIT_HASH: !Ref CommitHash
        RESULT_DAYS: !Ref ResultDays
        NAMES: !Ref Names
        BLOCKED_WORDS: !Ref BlockedWords
        ALLOWED_NAMES: !Ref AllowedNames
        # For `sam local --env-vars`, which can set only what is declared.
        AWS_ENDPOINT_URL_DYNAMODB: ""
        AWS_ENDPOINT_URL_SECRETS_MANAGER: ""

Resources:
  # ---- Shared by every function ----

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      # The routes are public on purpose: Topia proves each click, and a cookie names each web player.
      # Unless that is said here, `sam deploy --guided` asks once for each route, and stops at Enter.
      Auth:
        EnableIamAuthorizer: false
      # For each route by itself, so pages that poll take nothing from moves.
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: 1000
      # Never the path or the query: a room's code is its key, and a drawer's URL holds a nonce.
      AccessLogSettings:
        DestinationArn: !Sub arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:${AccessLogs}
        Format: >-
          {"request_id": "$context.requestId", "function_request_id": "$context.integration.requestId",
          "route": "$context.routeKey", "status": "$context.status", "ms": "$context.responseLatency",
          "error": "$context.error.message", "integration_error": "$context.integrationErrorMessage"}

  Domain:
    Type: AWS::ApiGatewayV2::DomainName
    Condition: HasDomain
    Properties:
      DomainName: !Ref DomainName
      DomainNameConfigurations:
        - { CertificateArn: !Ref CertificateArn, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2 }

  # With no base path, because pages link to /static/ and /api/.
  DomainMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Condition: HasDomain
    Properties: { DomainName: !Ref Domain, ApiId: !Ref Api, Stage: !Ref Api.Stage }

  CoreLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      LayerName: !Sub ${AWS::StackName}-core
      ContentUri: layers/core
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64]
      RetentionPolicy: Delete

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - { AttributeName: pk, AttributeType: S }
        - { AttributeName: sk, AttributeType: S }
        - { AttributeName: league, AttributeType: S }
        - { AttributeName: rank, AttributeType: S }
      KeySchema:
        - { AttributeName: pk, KeyType: HASH }
        - { AttributeName: sk, KeyType: RANGE }
      # Only standings have these attributes.
      GlobalSecondaryIndexes:
        - IndexName: leaders
          KeySchema:
            - { AttributeName: league, KeyType: HASH }
            - { AttributeName: rank, KeyType: RANGE }
          Projection: { ProjectionType: ALL }
      TimeToLiveSpecification: { AttributeName: expires_at, Enabled: true }
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: 30

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      # Under any other prefix, each group takes room in an account-wide policy that can fill up.
      LogGroupName: !Sub /aws/vendedlogs/${AWS::StackName}-access
      RetentionInDays: 30

  # Roles are written out, because those that SAM makes can reach every log and queue in the account.
  WriteLogs:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [logs:CreateLogStream, logs:PutLogEvents]
            Resource: !GetAtt Logs.Arn

  LogsOnlyRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: "sts:AssumeRole", Principal: { Service: lambda.amazonaws.com } }]
      ManagedPolicyArns: [!Ref WriteLogs]

  # ---- The Topia canvas ----

  # CloudFormation writes the value only when the parameter changes, so a rotated secret outlives deploys.
  TopiaSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      SecretString: !Ref InteractiveSecret

  CanvasRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: "sts:AssumeRole", Principal: { Service: lambda.amazonaws.com } }]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: canvas
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              # A classroom's seats depend on the world's other boards.
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: { "dynamodb:LeadingKeys": ["world#*"] }
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}/index/leaders
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource: !Ref TopiaSecret
              - Effect: Allow
                Action: [execute-api:ManageConnections]
                Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
              - !If
                - HasSheets
                - Effect: Allow
                  Action: [sqs:SendMessage]
                  Resource: !GetAtt SheetsQueue.Arn
                - !Ref AWS::NoValue

  ResetFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/reset
      Role: !GetAtt CanvasRole.Arn
      Environment:
        Variables:
          S3_BUCKET: !If [HostsArt, !GetAtt Artwork.Url, !Ref ArtUrl]
          SHEETS_QUEUE_URL: !If [HasSheets, !Ref SheetsQueue, ""]
          SOCKET_API_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        Reset: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/reset } }

  SelectPlayerFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/select_player
      Role: !GetAtt CanvasRole.Arn
      Environment:
        Variables:
          S3_BUCKET: !If [HostsArt, !GetAtt Artwork.Url, !Ref ArtUrl]
          SHEETS_QUEUE_URL: !If [HasSheets, !Ref SheetsQueue, ""]
          SOCKET_API_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        Seat: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/select-player/{player}" } }

  ClickFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/click
      Role: !GetAtt CanvasRole.Arn
      Environment:
        Variables:
          S3_BUCKET: !If [HostsArt, !GetAtt Artwork.Url, !Ref ArtUrl]
          SHEETS_QUEUE_URL: !If [HasSheets, !Ref SheetsQueue, ""]
          SOCKET_API_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        Click: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/click/{column}" } }

  DrawerFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/drawer
      Role: !GetAtt CanvasRole.Arn
      Environment:
        Variables:
          S3_BUCKET: !If [HostsArt, !GetAtt Artwork.Url, !Ref ArtUrl]
          SHEETS_QUEUE_URL: !If [HasSheets, !Ref SheetsQueue, ""]
          SOCKET_API_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        Page: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/api/drawer/{proxy+}" } }
        View: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /api/drawer/view } }
        Standings: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /api/drawer/standings } }
        Open: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/drawer/open } }
        Sit: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/drawer/sit } }
        Move: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/drawer/move } }
        Resign: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/drawer/resign } }
        Claim: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/drawer/claim } }
        Here: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/drawer/here } }
        Rematch: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/drawer/rematch } }
        Stand: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/drawer/stand } }

  AdminRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: "sts:AssumeRole", Principal: { Service: lambda.amazonaws.com } }]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: admin
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: { "dynamodb:LeadingKeys": ["world#*", results, standings] }
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: { "dynamodb:LeadingKeys": ["world#*", "adding#*", standings] }
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}/index/leaders
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource: !Ref TopiaSecret
              - Effect: Allow
                Action: [execute-api:ManageConnections]
                Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
              - !If
                - HasSheets
                - Effect: Allow
                  Action: [sqs:SendMessage]
                  Resource: !GetAtt SheetsQueue.Arn
                - !Ref AWS::NoValue

  AdminFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/admin
      Role: !GetAtt AdminRole.Arn
      Environment:
        Variables:
          S3_BUCKET: !If [HostsArt, !GetAtt Artwork.Url, !Ref ArtUrl]
          SHEETS_QUEUE_URL: !If [HasSheets, !Ref SheetsQueue, ""]
          SOCKET_API_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        Boards: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/admin/boards } }
        Setup: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/admin/setup } }
        Add: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/admin/add } }
        Remove: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/admin/remove } }
        Clear: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/admin/clear } }
        Report: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/admin/report } }
        ResetStandings: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/admin/reset-standings } }
        Forget: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/admin/forget } }

  HealthFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/health
      Role: !GetAtt LogsOnlyRole.Arn
      Environment:
        Variables:
          S3_BUCKET: !If [HostsArt, !GetAtt Artwork.Url, !Ref ArtUrl]
          GOOGLESHEETS_SHEET_ID: !Ref SheetId
          GOOGLESHEETS_SHEET_RANGE: !Ref SheetRange
          GOOGLESHEETS_CLIENT_EMAIL: !Ref GoogleClientEmail
          GOOGLESHEETS_PRIVATE_KEY_ARN: !Ref GoogleKeyArn
      Events:
        Health: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /api/system/health } }
        HealthHead: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /api/system/health } }

  # ---- The art ----

  ArtBucket:
    Type: AWS::S3::Bucket
    Condition: HostsArt
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        IgnorePublicAcls: true
        BlockPublicPolicy: false
        RestrictPublicBuckets: false
      # A canvas can draw a picture from another origin only if that origin allows it.
      CorsConfiguration:
        CorsRules: [{ AllowedMethods: [GET, HEAD], AllowedOrigins: ["*"] }]

  ArtBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: HostsArt
    Properties:
      Bucket: !Ref ArtBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: "*"
            Action: [s3:GetObject]
            Resource: !Sub ${ArtBucket.Arn}/art/*

  ArtworkRole:
    Type: AWS::IAM::Role
    Condition: HostsArt
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: "sts:AssumeRole", Principal: { Service: lambda.amazonaws.com } }]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: artwork
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:PutObject]
                Resource: !Sub ${ArtBucket.Arn}/art/*
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: !GetAtt ArtBucket.Arn
              - Effect: Allow
                Action: [s3:DeleteObject]
                Resource: !Sub ${ArtBucket.Arn}/*

  ArtworkFunction:
    Type: AWS::Serverless::Function
    Condition: HostsArt
    Properties:
      CodeUri: functions/artwork
      Role: !GetAtt ArtworkRole.Arn
      Timeout: 120

  Artwork:
    Type: Custom::Artwork
    Condition: HostsArt
    Properties:
      ServiceToken: !GetAtt ArtworkFunction.Arn
      ServiceTimeout: 600
      Bucket: !Ref ArtBucket
      BucketUrl: !Sub https://${ArtBucket.RegionalDomainName}/
      # The pictures travel in the layer, so each new version of it asks for an upload.
      Layer: !Ref CoreLayer

  # ---- Google Sheets ----

  SheetsQueue:
    Type: AWS::SQS::Queue
    Condition: HasSheets
    Properties:
      FifoQueue: true
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600 # 14 days, the most there is.
      # A try every five minutes, a thousand times, waits out an outage of three days.
      VisibilityTimeout: 300
      RedrivePolicy:
        maxReceiveCount: 1000
        deadLetterTargetArn: !GetAtt SheetsDeadLetters.Arn

  SheetsDeadLetters:
    Type: AWS::SQS::Queue
    Condition: HasSheets
    Properties:
      FifoQueue: true
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  # Apart from the core layer, because PyJWT imports `cryptography` if it can, which would slow every cold start.
  GoogleLayer:
    Type: AWS::Serverless::LayerVersion
    Condition: HasSheets
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      LayerName: !Sub ${AWS::StackName}-google
      ContentUri: layers/core
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64]
      RetentionPolicy: Delete

  SheetsRole:
    Type: AWS::IAM::Role
    Condition: HasSheets
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: "sts:AssumeRole", Principal: { Service: lambda.amazonaws.com } }]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: sheets
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource: !Ref GoogleKeyArn
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: !GetAtt SheetsDeadLetters.Arn
              # Lambda reads the queue in the function's name.
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt SheetsQueue.Arn

  SheetsFunction:
    Type: AWS::Serverless::Function
    Condition: HasSheets
    Properties:
      CodeUri: functions/sheets
      Role: !GetAtt SheetsRole.Arn
      Layers: [!Ref GoogleLayer]
      MemorySize: 512
      Timeout: 50
      Environment:
        Variables:
          GOOGLESHEETS_SHEET_ID: !Ref SheetId
          GOOGLESHEETS_SHEET_RANGE: !Ref SheetRange
          GOOGLESHEETS_CLIENT_EMAIL: !Ref GoogleClientEmail
          GOOGLESHEETS_PRIVATE_KEY_ARN: !Ref GoogleKeyArn
          SHEETS_DEAD_LETTERS_URL: !Ref SheetsDeadLetters
      Events:
        Rows:
          Type: SQS
          Properties:
            Queue: !GetAtt SheetsQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: { MaximumConcurrency: 2 } # A backlog must not take Lambda's capacity from moves.

  # ---- The web ----

  RoomsRole:
    Type: AWS::IAM::Role
    Condition: HasWeb
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: "sts:AssumeRole", Principal: { Service: lambda.amazonaws.com } }]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: rooms
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [execute-api:ManageConnections]
                Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*

  RoomsFunction:
    Type: AWS::Serverless::Function
    Condition: HasWeb
    Properties:
      CodeUri: functions/rooms
      Role: !GetAtt RoomsRole.Arn
      Environment:
        Variables:
          SOCKET_API_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        Games: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /api/games } }
        Create: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/rooms } }
        View: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/api/rooms/{code}" } }
        Join: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/join" } }
        Move: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/moves" } }
        Rematch: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/rematch" } }
        Resign: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/resign" } }
        Here: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/here" } }
        Claim: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/claim" } }
        Leave: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/leave" } }
        Name: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/name" } }
        FreeSeat: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/rooms/{code}/free-seat" } }

  BoothRole:
    Type: AWS::IAM::Role
    Condition: HasWeb
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: "sts:AssumeRole", Principal: { Service: lambda.amazonaws.com } }]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: booth
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [execute-api:ManageConnections]
                Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*

  BoothFunction:
    Type: AWS::Serverless::Function
    Condition: HasWeb
    Properties:
      CodeUri: functions/booth
      Role: !GetAtt BoothRole.Arn
      Environment:
        Variables:
          SOCKET_API_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        Join: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/queue } }
        Wait: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /api/queue } }
        Leave: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: DELETE, Path: /api/queue } }
        View: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/api/match/{id}" } }
        Place: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/match/{id}/place" } }
        Reset: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/match/{id}/reset" } }
        Resign: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/match/{id}/resign" } }
        Here: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/match/{id}/here" } }
        Claim: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/match/{id}/claim" } }
        LeaveMatch: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: "/api/match/{id}/leave" } }
        Wall: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /api/wall } }

  PagesFunction:
    Type: AWS::Serverless::Function
    Condition: HasWeb
    Properties:
      CodeUri: functions/pages
      Role: !GetAtt LogsOnlyRole.Arn
      Environment:
        Variables:
          SITE_URL: !If [HasDomain, !Sub "https://${DomainName}", ""]
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        Lobby: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: / } }
        Page: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/{proxy+}" } }
        LobbyHead: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: / } }
        PageHead: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/{proxy+}" } }

  # ---- The socket, for drawers and the web ----

  SocketRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: "sts:AssumeRole", Principal: { Service: lambda.amazonaws.com } }]
      ManagedPolicyArns: [!Ref WriteLogs]
      Policies:
        - PolicyName: socket
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue] # To check a drawer's token.
                Resource: !Ref TopiaSecret

  SocketFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/doorbell
      Role: !GetAtt SocketRole.Arn

  SocketApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Sub ${AWS::StackName}-doorbell
      ProtocolType: WEBSOCKET
      RouteSelectionExpression: $request.body.action

  SocketIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref SocketApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${SocketFunction.Arn}/invocations

  SocketConnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: { ApiId: !Ref SocketApi, RouteKey: $connect, Target: !Sub "integrations/${SocketIntegration}" }

  SocketDisconnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: { ApiId: !Ref SocketApi, RouteKey: $disconnect, Target: !Sub "integrations/${SocketIntegration}" }

  SocketStage:
    Type: AWS::ApiGatewayV2::Stage
    DependsOn: [SocketConnectRoute, SocketDisconnectRoute]
    Properties:
      ApiId: !Ref SocketApi
      StageName: live
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: 1000

  SocketPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref SocketFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/*

  # ---- Alarms ----

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref AlarmTopic
      Protocol: email
      Endpoint: !Ref AlarmEmail

  ErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A click on a board, or a request from a web page, was answered with an error. Its line in the log names the cause.
      Namespace: Parlor
      MetricName: Errors
      Dimensions: [{ Name: service, Value: !Ref "AWS::StackName" }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  # The gateway also sees what a function cannot report: that it timed out, was throttled or never started.
  GatewayErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Requests to the API are failing. The access log says why.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{ Name: ApiId, Value: !Ref Api }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 5
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  TrafficAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API is busy, and each request is billed. If these are not your players, lower RequestsPerSecond.
      Metrics:
        - Id: requests
          ReturnData: false
          MetricStat:
            Metric: { Namespace: AWS/ApiGateway, MetricName: Count, Dimensions: [{ Name: ApiId, Value: !Ref Api }] }
            Stat: Sum
            Period: 300
        - Id: percent
          Label: Requests, as a percentage of one route's limit
          Expression: !Sub 100 * requests / PERIOD(requests) / ${RequestsPerSecond}
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 10
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  UnfinishedPaintsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A board was still not drawn after its click's retries. The next click on it tries again.
      Namespace: Parlor
      MetricName: UnfinishedPaints
      Dimensions: [{ Name: service, Value: !Ref "AWS::StackName" }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  # SQS's own age of a queue can leave out messages that are received again and again, as waiting rows are.
  WaitingRowsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasSheets
    Properties:
      AlarmDescription: A row has waited an hour for Google. The log's "rows waiting" lines say why.
      Namespace: Parlor
      MetricName: RowAge
      Dimensions: [{ Name: service, Value: !Ref "AWS::StackName" }]
      Statistic: Maximum
      Period: 900 # Longer than the gap between tries, or the alarm would come and go.
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 3600000 # Milliseconds.
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasSheets
    Properties:
      AlarmDescription: Rows could not be added to the Google spreadsheet. See docs/reference/operating.md within 14 days.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{ Name: QueueName, Value: !GetAtt SheetsDeadLetters.QueueName }]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  # ---- The dashboard and the saved queries ----

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardName: !Sub ${AWS::StackName}-${AWS::Region} # All regions share one list of dashboards.
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 12, "properties": {
            "title": "Clicks and refusals", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["Parlor", "Clicks", "service", "${AWS::StackName}"],
              ["Parlor", "Refusals", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 12, "properties": {
            "title": "A click's time", "region": "${AWS::Region}", "metrics": [
              ["Parlor", "ClickTime", "service", "${AWS::StackName}", {"stat": "p50"}],
              ["Parlor", "ClickTime", "service", "${AWS::StackName}", {"stat": "p99"}]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Errors", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["Parlor", "Errors", "service", "${AWS::StackName}", {"label": "Clicks and web requests"}],
              ["AWS/ApiGateway", "5xx", "ApiId", "${Api}", {"label": "All requests"}]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Unfinished boards", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["Parlor", "UnfinishedPaints", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Requests", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["AWS/ApiGateway", "Count", "ApiId", "${Api}"]]}}
        ]}

  ClicksQuery:
    Type: AWS::Logs::QueryDefinition
    Properties:
      Name: !Sub ${AWS::StackName}/Latest clicks
      LogGroupNames: [!Ref Logs]
      QueryString: |
        filter message = "click"
        | fields @timestamp, world, scene, game, route, button, seat, outcome, painted, ms, function_request_id
        | sort @timestamp desc

  FailedClicksQuery:
    Type: AWS::Logs::QueryDefinition
    Properties:
      Name: !Sub ${AWS::StackName}/Refused and failed clicks
      LogGroupNames: [!Ref Logs]
      QueryString: |
        filter message = "click" and outcome != "ok"
        | stats count(*) as lines by outcome, status, world, scene
        | sort lines desc

  CausesQuery:
    Type: AWS::Logs::QueryDefinition
    Properties:
      Name: !Sub ${AWS::StackName}/Causes
      LogGroupNames: [!Ref Logs]
      QueryString: |
        filter level in ["WARNING", "ERROR"] and message != "click"
        | fields @timestamp, message, operation, status, function_request_id, @message
        | sort @timestamp desc

  FailedRequestsQuery:
    Type: AWS::Logs::QueryDefinition
    Properties:
      Name: !Sub ${AWS::StackName}/Failed requests
      LogGroupNames: [!Ref AccessLogs]
      QueryString: |
        filter status like /^[45]/
        | stats count(*) as lines by route, status, error, integration_error
        | sort lines desc

Outputs:
  WebhookUrl:
    Description: Paste this as the webhook of the key asset in Topia.
    Value: !If
      - HasAppUrl
      # AppUrl may lack its final slash.
      - !Join ["", [!Select [0, !Split [/api/, !Sub "${AppUrl}/"]], /api/reset]]
      - !If
        - HasDomain
        - !Sub https://${DomainName}/api/reset
        - !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/api/reset
  HealthUrl:
    Description: Shows the running version and its settings.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/api/system/health
  WebUrl:
    Condition: HasWeb
    Description: The lobby, for playing in the browser.
    Value: !If
      - HasDomain
      - !Sub https://${DomainName}/
      - !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/
  DnsTarget:
    Condition: HasDomain
    Description: Point DomainName here, with a CNAME or an alias record.
    Value: !GetAtt Domain.RegionalDomainName
  ArtUrl:
    Description: The folder that Topia loads the pictures from.
    Value: !If [HostsArt, !GetAtt Artwork.Url, !Ref ArtUrl]
  TableName:
    Description: The table of boards and matches. It is kept when the stack is deleted.
    Value: !Ref Table
  LogGroup:
    Description: Where every function logs.
    Value: !Ref Logs
  AccessLogGroup:
    Description: Where the gateway logs each request.
    Value: !Ref AccessLogs
  DashboardUrl:
    Description: Clicks, refusals, errors, time and unfinished boards.
    Value: !Sub https://console.aws.amazon.com/cloudwatch/home?region=${AWS::Region}#dashboards:name=${Dashboard}
  TopiaSecretArn:
    Description: Put a new value here to rotate the Topia secret.
    Value: !Ref TopiaSecret
  SheetsQueueArn:
    Condition: HasSheets
    Description: Rows on their way to Google.
    Value: !GetAtt SheetsQueue.Arn
  SheetsDeadLettersArn:
    Condition: HasSheets
    Description: Rows that could not be added.
    Value: !GetAtt SheetsDeadLetters.Arn
