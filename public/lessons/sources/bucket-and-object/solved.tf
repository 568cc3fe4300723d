locals {
  bucket = "acme-site"
}

resource "aws_s3_bucket" "site" {
  bucket = local.bucket
}

resource "aws_s3_object" "index" {
  bucket  = aws_s3_bucket.site.id
  key     = "index.html"
  content = "Hello"
}
